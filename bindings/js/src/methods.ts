import type { Methods, PositionRequest } from "./schema.js";

/** The fields that give a position, in every request that is about one. */
export type PositionFields = Pick<
  PositionRequest,
  "game" | "size" | "setup" | "moves" | "opening_rule" | "steps"
>;

/** The name of a request, as in `flipfive json`. */
export type Method = Exclude<keyof Methods, "error">;
export type Params<M extends Method> = Methods[M]["params"];
export type Result<M extends Method> = Methods[M]["result"];
export type Progress<M extends Method> = Methods[M] extends { progress: infer P } ? P : never;

/** The requests that search, and so take limits. */
type SearchMethod = { [M in Method]: "nodes" extends keyof Params<M> ? M : never }[Method];
/** The requests that neither search nor depend on an earlier one. */
export type SyncMethod = "info" | "position" | "diagram" | "read" | "write";

const SEARCHES: Record<SearchMethod, true> = {
  analyse: true,
  play: true,
  solve: true,
  attempt: true,
  review: true,
  coach: true,
  fourth_moves: true,
};

export function isSearch(method: Method): boolean {
  return method in SEARCHES;
}

/** How to follow a request, and how to end it early. */
export interface RequestOptions<M extends Method> {
  /** Cancels the request, which rejects at once with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Ends the search early, and the request resolves with what it has. */
  stop?: AbortSignal | undefined;
  /** Is told of each depth of a search, or each move, game or row that has been judged. */
  onProgress?: ((progress: Progress<M>) => void) | undefined;
}
