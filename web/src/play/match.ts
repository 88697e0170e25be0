// Starting a game, playing its moves and taking them back.

import { batch } from "@preact/signals";
import type { Action, Colour } from "flipfive";
import { opponent, type Variant } from "../engine/engine.ts";
import { addGame, replaceStudy } from "../files/replace.ts";
import { changeSettings, settings } from "../storage/settings.ts";
import { goTo } from "../study/navigation.ts";
import { addLine, type GameRecord, type Match, newRecord } from "../study/record.ts";
import { cursor, edit, mode, noteProgress, position, record, selectionOf } from "../study/state.ts";
import { detach, makeMainLine, type MoveNode } from "../study/tree.ts";
import { openingAfter, type Turn, turn, turnOf, turnToUndoTo } from "./turn.ts";

export type Pairing = Pick<Match, "opponent" | "level" | "human" | "rule">;

export function recordForMatch(variant: Variant, pairing: Pairing): GameRecord {
  const made = newRecord(variant);
  made.match = { ...pairing, ownsRecord: true, start: made.root, latest: made.root };
  if (pairing.rule) made.facts.header = { opening_rule: pairing.rule, steps: [] };
  nameThePlayers(turnOf(made, made.match));
  return made;
}

/** Names the engine's side, as the terminal board does. A name that was typed follows a swap. */
function nameThePlayers({ record: { facts }, match, human }: Turn): void {
  if (!match.ownsRecord || match.opponent !== "engine") return;
  const isPerson = (name?: string): boolean => Boolean(name) && !name?.startsWith("flipfive level");
  facts.header = {
    ...facts.header,
    [human]: [facts.header[human], facts.header[opponent(human)]].find(isPerson),
    [opponent(human)]: `flipfive level ${match.level}`,
  };
}

export function newGame(variant: Variant, pairing: Pairing): Promise<boolean> {
  return replaceStudy(selectionOf(recordForMatch(variant, pairing)), "play");
}

/** Plays again from the same position with the colours exchanged. The last game stays in the study. */
export async function rematch({ record: { facts }, match }: Turn): Promise<void> {
  const human = opponent(match.human);
  if (match.ownsRecord) {
    await addGame(recordForMatch(facts, { ...match, human }), "play");
  } else {
    goTo(match.start);
    playFromHere(match.opponent, human);
  }
}

/** Starts to play from the position shown, with the person to move unless a colour is given. */
export function playFromHere(against: Match["opponent"], human?: Colour): void {
  const shown = record.peek();
  const start = cursor.peek();
  shown.match = {
    opponent: against,
    level: settings.peek().level,
    human: human ?? position.peek().state.side,
    ownsRecord: false,
    start,
    latest: start,
  };
  batch(() => {
    mode.value = "play";
    noteProgress(shown);
  });
}

export function setLevel(now: Turn, level: number): void {
  now.match.level = level;
  nameThePlayers(now);
  changeSettings({ level });
  noteProgress(now.record);
}

/** Takes steps of the opening rule, and then a move. An illegal one changes nothing. */
export function take(now: Turn, actions: Action[], move?: string | null): void {
  const { record: played, match } = now;
  const steps = [...now.steps, ...actions];
  const placed =
    match.rule && actions.length > 0
      ? openingAfter(played, match.rule, steps).moves.slice(now.latest.number)
      : [];
  const latest = addLine(played, now.latest, move ? [...placed, move] : placed);
  edit(() => {
    if (match.rule) played.facts.header = { ...played.facts.header, steps };
    if (match.ownsRecord) makeMainLine(latest);
    match.latest = latest;
    nameThePlayers(turnOf(played, match));
    // Someone who is looking at an earlier move is left there.
    if (cursor.peek() === now.latest) goTo(latest);
  });
}

export function undo(): void {
  const now = turn.peek();
  const earlier = now && turnToUndoTo(now);
  if (!now || !earlier) return;
  const { record: played, match } = now;
  edit(() => {
    let node = now.latest;
    while (match.ownsRecord && node !== earlier.latest && node.parent && isBare(node)) {
      detach(node);
      node = node.parent;
    }
    if (match.rule) played.facts.header = { ...played.facts.header, steps: earlier.steps };
    match.latest = earlier.latest;
    nameThePlayers(earlier);
    goTo(earlier.latest);
  });
}

/** It has nothing but its move. */
function isBare({ children, content }: MoveNode): boolean {
  return children.length === 0 && Object.keys(content).length <= 2;
}
