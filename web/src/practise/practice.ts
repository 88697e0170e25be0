// What is being practised.

import { computed, signal } from "@preact/signals";
import type { Colour } from "flipfive";
import { isMarkedGood } from "../study/judgement.ts";
import type { GameRecord } from "../study/record.ts";
import { mode, record, study } from "../study/state.ts";
import type { Study } from "../study/study.ts";
import type { MoveNode } from "../study/tree.ts";

export interface Drill {
  kind: "drill";
  record: GameRecord;
  colour: Colour;
  from: MoveNode;
}

export const practice = signal<Drill | { kind: "problems"; study: Study }>();

export const drill = computed(() => {
  const task = practice.value;
  const applies = task?.kind === "drill" && task.record === record.value;
  return applies && mode.value === "practise" ? task : undefined;
});

export const isDoingProblems = computed(() => {
  const task = practice.value;
  return task?.kind === "problems" && task.study === study.value && mode.value === "practise";
});

/** A position that is set up, with its answer marked, as `analyze --exercises` writes them. */
export function isExercise({ root }: GameRecord): boolean {
  return Boolean(root.content.setup) && root.children.some(isMarkedGood);
}
