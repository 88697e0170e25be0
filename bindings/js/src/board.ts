import type {
  Action,
  Colour,
  DiagramRequest,
  Game,
  Move,
  Point,
  PositionAnswer,
} from "./schema.js";
import type { PositionFields } from "./methods.js";
import { toJson } from "./json.js";
import { requestSync } from "./sync.js";

/** Where a game starts from, if that is not the usual start. */
export type BoardOptions = Omit<PositionFields, "game" | "moves">;

/** A game's start, and what has been played since. */
type History = Omit<PositionFields, "moves"> & { moves: Move[] };

/**
 * A game in progress. It works on the calling thread, once any `Engine.create()` has resolved.
 *
 * What the rules refuse throws a `FlipfiveError`, and changes nothing.
 */
export class Board {
  #history: History;
  #state: PositionAnswer;

  /** `moves` is a list such as `["h8", "h9"]`, or a text such as `"h8h9"`. */
  constructor(game: Game, moves: Move[] | string = [], options: BoardOptions = {}) {
    // Through JSON, so that the board shares nothing with its caller.
    const start = JSON.parse(toJson({ ...options, game })) as PositionFields;
    this.#state = requestSync("position", { ...start, moves });
    const openingMoves = start.opening_rule ? requestSync("position", start).moves.length : 0;
    this.#history = { ...start, moves: this.#state.moves.slice(openingMoves) };
  }

  /** All that the `position` request says. It is a new object after each change. */
  get state(): PositionAnswer {
    return this.#state;
  }

  get game(): Game {
    return this.#state.game;
  }

  get size(): number {
    return this.#state.size;
  }

  /** The colour to move. */
  get side(): Colour {
    return this.#state.side;
  }

  /** Such as `B+12`, `W+` or `0`; null while the game goes on. */
  get result(): string | null {
    return this.#state.result;
  }

  get winner(): Colour | null {
    return this.#state.winner;
  }

  /** Every move so far, with forced passes. */
  get moves(): Move[] {
    return [...this.#state.moves];
  }

  /** The legal points, or `pass` alone if the side must pass. */
  legalMoves(): Move[] {
    return [...this.#state.legal];
  }

  /** The points that are forbidden to Black. */
  forbidden(): Point[] {
    return [...this.#state.forbidden];
  }

  /**
   * Plays a move, or takes a step of the opening rule.
   *
   * Null does nothing. It is the `move` of `Engine.play` when its `steps` are the whole turn.
   */
  push(move: Move | Action | null): void {
    if (move === null) return;
    const { moves, steps = [] } = this.#history;
    const next = this.#state.opening_rule?.next;
    if (!next && typeof move === "string") {
      const state = requestSync("position", { ...this.#history, moves: [...moves, move] });
      const played = state.moves.slice(this.#state.moves.length);
      this.#history = { ...this.#history, moves: [...moves, ...played] };
      this.#state = state;
    } else {
      this.#replay({ ...this.#history, steps: [...steps, toAction(move, Boolean(next?.choose))] });
    }
  }

  /** Takes back the last move or step and returns it, if there is one. */
  pop(): Move | Action | undefined {
    const { moves, steps = [] } = this.#history;
    if (moves.length > 0) this.#replay({ ...this.#history, moves: moves.slice(0, -1) });
    else if (steps.length > 0) this.#replay({ ...this.#history, steps: steps.slice(0, -1) });
    return moves.at(-1) ?? steps.at(-1);
  }

  copy(): Board {
    const { game, moves, ...options } = this.#history;
    return new Board(game, moves, options);
  }

  /** A diagram of the board, as SVG. */
  svg(options: Omit<DiagramRequest, keyof PositionFields> = {}): string {
    return requestSync("diagram", { ...this.#history, ...options }).svg;
  }

  /** The fields that stand for this position in any request. */
  toJSON(): PositionFields {
    return structuredClone(this.#history);
  }

  /** The moves as one text, such as `h8h9j10`. */
  toString(): string {
    return this.#state.text;
  }

  #replay(history: History): void {
    this.#state = requestSync("position", history);
    this.#history = history;
  }
}

/** During an opening rule, a bare point is a stone to place or an offer to choose. */
function toAction(move: Move | Action, isChoosing: boolean): Action {
  if (typeof move !== "string") return JSON.parse(toJson(move)) as Action;
  if (move === "swap" || move === "keep") return move;
  return isChoosing ? { choose: move } : { place: move };
}
