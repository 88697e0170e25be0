// Solving the position shown.

import { computed, effect, signal } from "@preact/signals";
import type { SolveAnswer, SolveRequest } from "flipfive";
import { engine } from "../engine/engine.ts";
import type { Position } from "../engine/position.ts";
import { mode, position } from "../study/state.ts";

export type Question = Pick<SolveRequest, "all" | "by" | "shortest" | "defences" | "proof">;

interface Solution {
  position: Position;
  question: Question;
  /** There is none yet while the solver runs. */
  answer?: SolveAnswer;
  stop: () => void;
}

const latest = signal<Solution>();

export const solution = computed(() =>
  latest.value?.position === position.value ? latest.value : undefined,
);

export const isSolving = computed(() => Boolean(solution.value && !solution.value.answer));

/** Runs until it is done or stopped. Leaving the position calls it off. */
export async function solve(question: Question): Promise<void> {
  const shown = position.peek();
  const cancel = new AbortController();
  const stop = new AbortController();
  const asked: Solution = { position: shown, question, stop: () => stop.abort() };
  latest.value = asked;
  const unwatch = effect(() => {
    if (solution.value !== asked || mode.value !== "analyse") cancel.abort();
  });
  let answer: SolveAnswer | undefined;
  try {
    const control = { move_time: 0, signal: cancel.signal, stop: stop.signal };
    answer = await engine.solve(shown.fields, { ...question, ...control });
  } finally {
    unwatch();
    if (latest.peek() === asked) latest.value = answer && { ...asked, answer };
  }
}
