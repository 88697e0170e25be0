// The engine's turns, and its hints.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { PlayAnswer } from "flipfive";
import { engine, hasSearched } from "../engine/engine.ts";
import type { GameRecord } from "../study/record.ts";
import { mode, record } from "../study/state.ts";
import { messageOf, start } from "../ui/notices.ts";
import { take } from "./match.ts";
import { type Turn, turn, turnKey } from "./turn.ts";

const MOVE_TIME_MS = 700;
/** An instant reply would hide what the person's own move did. */
const SHORTEST_TURN_MS = 350;

/** Why the engine could not move. */
export const failure = signal<string>();

export const hint = signal<PlayAnswer | "thinking">();

/** Aborted when the turn ends or the user leaves the game. */
let thisTurn = new AbortController();

async function reply(now: Turn, signal: AbortSignal): Promise<void> {
  const pause = new Promise((resolve) => setTimeout(resolve, SHORTEST_TURN_MS));
  const { level } = now.match;
  const answer = await engine.play(now.fields, { level, move_time: MOVE_TIME_MS, signal });
  hasSearched.value = true;
  await pause;
  if (!signal.aborted) take(now, answer.steps, answer.move);
}

/** Loads a game's weights while the person thinks. If that fails, the first reply says why. */
function prepare({ facts: { game, size }, match }: GameRecord): void {
  if (match?.opponent !== "engine") return;
  engine.request("analyse", { game, size, nodes: 1 }).catch(() => undefined);
}

export function startOpponent(): void {
  effect(() => {
    if (mode.value === "play") prepare(record.value);
  });
  const situation = computed(() => [record.value, turnKey.value, mode.value]);
  effect(() => {
    const [, , activity] = situation.value;
    const controller = (thisTurn = new AbortController());
    untracked(() => {
      hint.value = undefined;
      failure.value = undefined;
      if (activity === "play") think();
    });
    return () => controller.abort();
  });
}

/** Has the engine move, if it is its turn. */
export function think(): void {
  const now = turn.peek();
  const { signal } = thisTurn;
  failure.value = undefined;
  if (!now?.isEngines) return;
  reply(now, signal).catch((error: unknown) => {
    if (!signal.aborted) failure.value = messageOf(error);
  });
}

export function askForHint(): void {
  const now = turn.peek();
  if (!now || now.isEngines || now.position.state.result || hint.peek()) return;
  const { signal } = thisTurn;
  const ask = async (): Promise<void> => {
    let answer: PlayAnswer | undefined;
    try {
      answer = await engine.play(now.fields, { move_time: MOVE_TIME_MS, signal });
    } finally {
      if (!signal.aborted) hint.value = answer;
    }
  };
  hint.value = "thinking";
  start(ask());
}
