// Whose turn it is in a game that is being played, and what they have to do.

import { computed } from "@preact/signals";
import type { Action, Colour, OpeningState, PositionAnswer, PositionFields } from "flipfive";
import { engine, opponent } from "../engine/engine.ts";
import { isOver, type Position } from "../engine/position.ts";
import { type GameRecord, type Match, positionAt } from "../study/record.ts";
import { current } from "../study/state.ts";
import { type MoveNode, pathTo } from "../study/tree.ts";

/** How far a game has come. */
export interface Progress {
  latest: MoveNode;
  steps: Action[];
}

export interface Turn extends Progress {
  record: GameRecord;
  match: Match;
  position: Position;
  /** The position to send to the engine, with the opening rule while that lasts. */
  fields: PositionFields;
  opening: OpeningState | undefined;
  /** The person's colour, after any swaps. */
  human: Colour;
  actor: Colour;
  isEngines: boolean;
}

export function openingAfter(record: GameRecord, rule: string, steps: Action[]): PositionAnswer {
  const { game, size } = record.facts;
  return engine.requestSync("position", { game, size, opening_rule: rule, steps });
}

export function turnOf(record: GameRecord, match: Match, progress?: Progress): Turn {
  const { latest = match.latest, steps = record.facts.header.steps ?? [] } = progress ?? {};
  const { rule } = match;
  const position = positionAt(record, latest);
  const { game, size } = record.facts;
  const opening = (rule ? openingAfter(record, rule, steps).opening_rule : null) ?? undefined;
  const human = opening?.swapped ? opponent(match.human) : match.human;
  const actor = opening?.next?.colour ?? position.state.side;
  return {
    record,
    match,
    latest,
    steps,
    position,
    fields: opening?.next ? { game, size, opening_rule: rule, steps } : position.fields,
    opening,
    human,
    actor,
    isEngines: match.opponent === "engine" && actor !== human && !isOver(position),
  };
}

export const turn = computed(() => {
  const { record } = current.value;
  return record.match && turnOf(record, record.match);
});

/** Changes when the turn does, but not when a comment or a review is added. */
export const turnKey = computed(() => {
  const now = turn.value;
  return now && JSON.stringify([now.fields, now.isEngines]);
});

/** The turn before the last move or step of the opening. */
function previous({ record, match, latest, steps }: Turn): Turn | undefined {
  const { rule } = match;
  const stones = (taken: Action[]): number =>
    rule ? openingAfter(record, rule, taken).moves.length : 0;
  if (rule && steps.length > 0 && latest.number <= stones(steps)) {
    const fewer = steps.slice(0, -1);
    const count = stones(fewer);
    const node = pathTo(latest).find(({ number }) => number === count) ?? match.start;
    return turnOf(record, match, { latest: node, steps: fewer });
  }
  if (!latest.parent || latest === match.start) return undefined;
  return turnOf(record, match, { latest: latest.parent, steps });
}

/** The last turn that a person had before this one. */
export function turnToUndoTo(now: Turn): Turn | undefined {
  let earlier = previous(now);
  while (earlier?.isEngines) earlier = previous(earlier);
  return earlier;
}
