// The marks that say how good a move is.

import type { CellState } from "../board/cell-state.ts";
import type { Content, MoveNode } from "./tree.ts";

export type Judgement = NonNullable<CellState["badge"]>;
export type Quality = NonNullable<Content["quality"]>;

export const QUALITIES: Record<Quality, Judgement> = {
  "very-good": { text: "!!", spoken: "very good", tone: "good" },
  good: { text: "!", spoken: "good", tone: "good" },
  interesting: { text: "!?", spoken: "interesting", tone: "good" },
  doubtful: { text: "?!", spoken: "doubtful", tone: "doubtful" },
  bad: { text: "?", spoken: "bad", tone: "bad" },
  "very-bad": { text: "??", spoken: "very bad", tone: "bad" },
};

export const REVIEW_MARKS = {
  mistake: { text: "?", spoken: "mistake", tone: "doubtful" },
  blunder: { text: "??", spoken: "blunder", tone: "bad" },
  "missed-win": { text: "×", spoken: "missed win", tone: "bad" },
} as const satisfies Record<string, Judgement>;

/** The record's own mark, or else the review's. */
export function judgementOf({ content: { quality }, review }: MoveNode): Judgement | undefined {
  if (quality) return QUALITIES[quality];
  return review?.mark ? REVIEW_MARKS[review.mark] : undefined;
}

export function isMarkedGood({ content: { quality } }: MoveNode): boolean {
  return quality === "good" || quality === "very-good";
}

export function isMarkedBad({ content: { quality } }: MoveNode): boolean {
  return quality === "bad" || quality === "very-bad";
}
