// Drilling a tree from one side. A line is one answer of the user's to each of the other side's tries.

import { computed, effect, signal } from "@preact/signals";
import type { Colour } from "flipfive";
import { mark } from "../board/cell-state.ts";
import { isMarkedBad } from "../study/judgement.ts";
import { goTo } from "../study/navigation.ts";
import { positionScene, type Scene } from "../study/scene.ts";
import { cursor, noteProgress, position, record, revision } from "../study/state.ts";
import { type MoveNode, pathTo, pointOf, preorder } from "../study/tree.ts";
import { type Drill, drill, practice } from "./practice.ts";

const REPLY_DELAY_MS = 400;

interface Slip {
  node: MoveNode;
  /** The move that left the lines. */
  point?: string;
  showsAnswer: boolean;
}

const lastSlip = signal<Slip>();
export const slip = computed(() =>
  lastSlip.value?.node === cursor.value ? lastSlip.value : undefined,
);

/** A line with a slip in it comes up again. */
export const isLineClean = signal(true);

function isOwn(node: MoveNode, { colour }: Drill): boolean {
  return node.content.colour === colour && pointOf(node) !== undefined;
}

/** The moves that go on from a node. The user's own bad moves are there as warnings, not as lines. */
export function continuations(node: MoveNode, task: Drill): MoveNode[] {
  return node.children.filter((child) => !(isOwn(child, task) && isMarkedBad(child)));
}

export function isUsersTurn(node: MoveNode, task: Drill): boolean {
  return continuations(node, task).some((child) => isOwn(child, task));
}

/** How many lines lead from each node, counting only the ends that `counts` accepts. */
function countLines(task: Drill, counts: (end: MoveNode) => boolean): Map<MoveNode, number> {
  const lines = new Map<MoveNode, number>();
  for (const node of preorder(task.from).reverse()) {
    const below = continuations(node, task).map((child) => lines.get(child) ?? 0);
    if (below.length === 0) lines.set(node, Number(counts(node)));
    else
      lines.set(node, isUsersTurn(node, task) ? Math.min(...below) : below.reduce((a, b) => a + b));
  }
  return lines;
}

export const tally = computed(() => {
  const task = drill.value;
  if (!task) return undefined;
  const total = countLines(task, () => true).get(task.from) ?? 0;
  const left = countLines(task, (end) => !end.drilled);
  return { total, done: total - (left.get(task.from) ?? 0), left, revision: revision.value };
});

export function startDrill(colour: Colour, from: MoveNode): void {
  const task: Drill = { kind: "drill", record: record.peek(), colour, from };
  nextLine(task);
  practice.value = task;
}

export function nextLine({ from }: Drill): void {
  lastSlip.value = undefined;
  isLineClean.value = true;
  goTo(from);
}

export function resetDrill(task: Drill): void {
  for (const node of preorder(task.from)) node.drilled = undefined;
  nextLine(task);
  noteProgress(task.record);
}

export function showAnswer(): void {
  isLineClean.value = false;
  lastSlip.value = { node: cursor.peek(), showsAnswer: true };
}

function advance(task: Drill, node: MoveNode): void {
  goTo(node);
  if (continuations(node, task).length > 0 || !isLineClean.peek()) return;
  node.drilled = true;
  noteProgress(task.record);
}

/** Plays the other side's moves, and prefers those that lead to lines not yet done. */
export function startDrillOpponent(): void {
  effect(() => {
    const task = drill.value;
    const node = cursor.value;
    if (!task) return;
    if (!pathTo(node).includes(task.from)) {
      // The user has been elsewhere in the tree, and may even have deleted the drill's start.
      const isInTree = pathTo(task.from).every((it) => it.parent?.children.includes(it) ?? true);
      if (isInTree) nextLine(task);
      else practice.value = undefined;
      return;
    }
    if (isUsersTurn(node, task)) return;
    const all = continuations(node, task);
    const fresh = all.filter((child) => tally.peek()?.left.get(child));
    const choices = fresh.length > 0 ? fresh : all;
    const reply = choices[Math.floor(Math.random() * choices.length)];
    const timer = reply && setTimeout(() => advance(task, reply), REPLY_DELAY_MS);
    return () => clearTimeout(timer);
  });
}

export function drillScene(task: Drill): Scene {
  const node = cursor.value;
  const answers = continuations(node, task).filter((child) => isOwn(child, task));
  const pick = (point: string): void => {
    const answer = answers.find((child) => pointOf(child) === point);
    if (answer) {
      advance(task, answer);
    } else {
      isLineClean.value = false;
      lastSlip.value = { node, point, showsAnswer: false };
    }
  };
  const scene = positionScene(position.value, answers.length > 0 ? pick : undefined);
  const { point, showsAnswer } = slip.value ?? {};
  if (point) mark(scene.cells, point, { shape: "cross" });
  for (const answer of showsAnswer ? answers : []) {
    mark(scene.cells, pointOf(answer) ?? "", { hint: true });
  }
  return scene;
}
