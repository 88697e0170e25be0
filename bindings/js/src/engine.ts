import { loadModule } from "./assets.js";
import { type Bytes, fromBase64, toBase64, toJson } from "./json.js";
import { Board } from "./board.js";
import {
  isSearch,
  type Method,
  type Params,
  type PositionFields,
  type Progress,
  type RequestOptions,
  type Result,
  type SyncMethod,
} from "./methods.js";
import { newestValues } from "./newest-values.js";
import { RequestQueue } from "./request-queue.js";
import type { Info, Move, Report, Tree } from "./schema.js";
import { enableSyncRequests, requestSync } from "./sync.js";

export interface EngineOptions {
  /** The transposition table's size in MiB. The default is 64. */
  hash?: number;
}

/** A request's fields, but for its position and those named, and how to follow or end it. */
export type Options<M extends Method, Given extends string = never> = RequestOptions<M> &
  Omit<Params<M>, keyof PositionFields | "progress" | Given>;

/** The same for a request about files, where `game` and `size` are hints and not a position. */
export type FileOptions<M extends Method, Given extends string> = RequestOptions<M> &
  Omit<Params<M>, Given>;

export type WriteOptions = FileOptions<"write", "records" | "replace"> & {
  /** A file, and the game of it that the one record replaces. */
  replace?: { data: Bytes; number: number };
};

/** A file of games. Its name is never opened, but some formats take facts from it. */
export interface GameFile {
  data: Bytes;
  name?: string;
}

export type WrittenFile = Omit<Result<"write">, "data"> & { data: Uint8Array<ArrayBuffer> };

/**
 * The engine, in workers. Searches run in turn on one, and all other requests on another.
 *
 * A request that is refused or fails rejects with a `FlipfiveError`, and the engine carries on.
 */
export class Engine {
  /** The games, opening rules and record formats that the engine knows. */
  readonly info: Info;
  readonly #searches: RequestQueue;
  readonly #others: RequestQueue;

  private constructor(module: WebAssembly.Module, options: EngineOptions) {
    this.info = requestSync("info", {});
    this.#searches = new RequestQueue(module, options.hash);
    this.#others = new RequestQueue(module);
  }

  /** Starts an engine. The first call downloads and compiles the WebAssembly. */
  static async create(options: EngineOptions = {}): Promise<Engine> {
    const module = await loadModule();
    enableSyncRequests(module);
    const engine = new Engine(module, options);
    try {
      // A worker that cannot start, or a table that cannot be had, fails here and not in a game.
      await engine.#searches.add({ method: "info", params: "{}" });
    } catch (error) {
      engine.close();
      throw error;
    }
    return engine;
  }

  /** Sends any request of `flipfive json`. */
  async request<M extends Method>(
    method: M,
    params: Params<M>,
    { signal, stop, onProgress }: RequestOptions<M> = {},
  ): Promise<Result<M>> {
    const answer = await (isSearch(method) ? this.#searches : this.#others).add({
      method,
      params: toJson(onProgress ? { ...params, progress: true } : params),
      signal,
      stop,
      onProgress: (json) => onProgress?.(JSON.parse(json) as Progress<M>),
    });
    return JSON.parse(answer) as Result<M>;
  }

  /** Answers a request that needs no search at once, on the calling thread. */
  requestSync<M extends SyncMethod>(method: M, params: Params<M>): Result<M> {
    return requestSync(method, params);
  }

  /**
   * Gives the best lines at each depth, and last the final ones.
   *
   * Aborting `signal` ends the loop with no error. Leaving the loop ends the search.
   */
  analyse(
    board: Board | PositionFields,
    options: Omit<Options<"analyse">, "onProgress"> = {},
  ): AsyncGenerator<Report, void> {
    const position = fieldsOf(board);
    return newestValues(options.signal, (onProgress, signal) =>
      this.#send("analyse", position, { ...options, signal, onProgress }),
    );
  }

  /** Chooses a move, which it leaves to you to push. */
  play(board: Board | PositionFields, options: Options<"play"> = {}): Promise<Result<"play">> {
    return this.#send("play", fieldsOf(board), options);
  }

  /** Solves an ending exactly, or looks for a forced win in five in a row. */
  solve(board: Board | PositionFields, options: Options<"solve"> = {}): Promise<Result<"solve">> {
    return this.#send("solve", fieldsOf(board), options);
  }

  /** Judges a move in a problem, and gives the reply to it. */
  attempt(
    board: Board | PositionFields,
    move: Move,
    options: Options<"attempt", "move"> = {},
  ): Promise<Result<"attempt">> {
    return this.#send("attempt", { ...fieldsOf(board), move }, options);
  }

  /** Judges each move of a board, or of a record's main line. */
  review(
    game: Board | PositionFields | Tree,
    options: Options<"review", "record"> = {},
  ): Promise<Result<"review">> {
    return this.#send("review", "nodes" in game ? { record: game } : fieldsOf(game), options);
  }

  /** Reports on a player's games, and makes exercises of the mistakes if the options ask. */
  coach(records: Tree[], options: Options<"coach", "records">): Promise<Result<"coach">> {
    return this.#send("coach", { records }, options);
  }

  /** The best fifth moves after each fourth, for three stones of renju or an `opening` by name. */
  fourthMoves(
    board: Board | PositionFields,
    options: Options<"fourth_moves"> = {},
  ): Promise<Result<"fourth_moves">> {
    return this.#send("fourth_moves", fieldsOf(board), options);
  }

  /** Reads the games in a file's bytes, or in a text. */
  read(
    file: Bytes | string,
    options: FileOptions<"read", "data" | "text"> = {},
  ): Promise<Result<"read">> {
    const source = typeof file === "string" ? { text: file } : { data: toBase64(file) };
    return this.#send("read", source, options);
  }

  /** Writes records as a file's bytes, in SGF unless the options give a format or a name. */
  async write(records: Tree[], { replace, ...options }: WriteOptions = {}): Promise<WrittenFile> {
    const original = replace && { replace: { ...replace, data: toBase64(replace.data) } };
    const written = await this.#send("write", { records, ...original }, options);
    return { ...written, data: fromBase64(written.data) };
  }

  /** Reads files of games once, and keeps them for `explore` under the name that it gives. */
  collect(
    files: GameFile[],
    options: FileOptions<"collect", "files"> = {},
  ): Promise<Result<"collect">> {
    const encoded = files.map(({ data, name }) => ({ data: toBase64(data), name }));
    return this.#send("collect", { files: encoded }, options);
  }

  /** What was played in a position, or with none at the start, in the games of a collection. */
  explore(
    collection: string,
    board?: Board | PositionFields,
    options: Options<"explore", "collection"> = {},
  ): Promise<Result<"explore">> {
    return this.#send("explore", { ...(board && fieldsOf(board)), collection }, options);
  }

  /** Gives back the memory of a collection. */
  async forget(collection: string): Promise<void> {
    await this.request("forget", { collection });
  }

  /** Ends the workers. What is pending is rejected, and boards go on working. */
  close(): void {
    this.#searches.close();
    this.#others.close();
  }

  #send<M extends Method>(
    method: M,
    given: Partial<Params<M>>,
    { signal, stop, onProgress, ...fields }: RequestOptions<M>,
  ): Promise<Result<M>> {
    return this.request(method, { ...fields, ...given } as Params<M>, { signal, stop, onProgress });
  }
}

function fieldsOf(board: Board | PositionFields): PositionFields {
  return board instanceof Board ? board.toJSON() : board;
}
