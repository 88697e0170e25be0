// A position: what to send to the engine, and what the engine says of it.

import type { Colour, PositionAnswer, Setup } from "flipfive";
import { engine, type Variant } from "./engine.ts";

export const PASS = "pass";

export interface Fields extends Variant {
  setup?: Setup;
  moves: string[];
}

export interface Position {
  fields: Fields;
  state: PositionAnswer;
  /** The side that had no move. Its pass is made for it, and is the last of `fields.moves`. */
  passed?: Colour;
}

export function positionOf(fields: Fields): Position {
  const state = engine.requestSync("position", fields);
  if (state.legal.length !== 1 || state.legal[0] !== PASS) return { fields, state };
  const next = { ...fields, moves: [...fields.moves, PASS] };
  return { fields: next, state: engine.requestSync("position", next), passed: state.side };
}

/** The position after a move. The engine's lines have forced passes, which are made already. */
export function after(position: Position, move: string): Position {
  if (move === PASS && position.passed) return position;
  return positionOf({ ...position.fields, moves: [...position.fields.moves, move] });
}

export function isOver({ state }: Position): boolean {
  return state.result !== null;
}

/** The points that were played since the start or the last set-up, in order. */
export function playedPoints({ fields }: Position): string[] {
  const moves = fields.moves.map((move) => move.slice(move.indexOf(":") + 1));
  return moves.filter((move) => move !== PASS);
}
