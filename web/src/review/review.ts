// Reviewing the main line of a game.

import { computed, signal } from "@preact/signals";
import { Engine, type Step } from "flipfive";
import { hasSearched } from "../engine/engine.ts";
import { startRetry } from "../practise/problem.ts";
import { settings } from "../storage/settings.ts";
import { goTo } from "../study/navigation.ts";
import { type GameRecord, toTree } from "../study/record.ts";
import { current, cursor, mode, noteProgress, record, study } from "../study/state.ts";
import { lineFrom, type MoveNode, pathTo, pointOf } from "../study/tree.ts";
import { inform } from "../ui/notices.ts";

interface Run {
  record: GameRecord;
  done: number;
  total: number;
  stop: () => void;
}

export const running = signal<Run>();

const revealed = signal<MoveNode>();

/** The better move, which for a mistake waits until it is asked for, so that it can be tried first. */
export const betterMove = computed(() => {
  const { node } = current.value;
  const { review } = node;
  if (!review || review.best === review.move || review.loss === 0) return undefined;
  return !review.mark || revealed.value === node ? review.best : undefined;
});

export function revealBetterMove(): void {
  revealed.value = cursor.peek();
}

/** The stones of the main line. */
export function mainMoves({ root }: GameRecord): MoveNode[] {
  return lineFrom(root).filter(pointOf);
}

export async function startReview(): Promise<void> {
  mode.value = "review";
  if (running.peek()) return;
  const reviewed = record.peek();
  const moves = mainMoves(reviewed);
  const tree = toTree(reviewed, lineFrom(reviewed.root));
  const stopper = new AbortController();
  const run = { record: reviewed, done: 0, total: moves.length, stop: () => stopper.abort() };
  const keep = (step: Step, decisive?: boolean): void => {
    const node = moves[step.number - 1];
    if (node) node.review = { ...step, decisive };
  };
  running.value = run;
  // Nobody would see the rest of the review of a study that has been closed.
  const opened = study.peek();
  const unwatch = study.subscribe((shown) => shown !== opened && run.stop());
  let reviewer: Engine | undefined;
  try {
    // An engine of its own lets the user play and analyse meanwhile.
    reviewer = await Engine.create();
    const { moves: steps, lost_at } = await reviewer.review(tree, {
      move_time: settings.peek().reviewTime,
      stop: stopper.signal,
      onProgress: ({ done, total, move }) => {
        hasSearched.value = true;
        keep(move);
        running.value = { ...run, done, total };
        noteProgress(reviewed);
      },
    });
    for (const step of steps) keep(step, step.number === lost_at);
    noteProgress(reviewed);
  } finally {
    unwatch();
    reviewer?.close();
    running.value = undefined;
  }
}

export function mistakesOf(reviewed: GameRecord): MoveNode[] {
  return mainMoves(reviewed).filter(({ review }) => review?.mark);
}

/** The next mistake or the previous one, going round at the ends of the game. */
function mistakeAfter(node: MoveNode, step: 1 | -1): MoveNode | undefined {
  const main = new Set(lineFrom(record.peek().root));
  const { number } = pathTo(node).findLast((it) => main.has(it)) ?? node;
  const mistakes = mistakesOf(record.peek());
  if (step < 0) mistakes.reverse();
  return mistakes.find((it) => (it.number - number) * step > 0) ?? mistakes[0];
}

export function goToMistake(step: 1 | -1): void {
  const mistake = mistakeAfter(cursor.peek(), step);
  if (mistake) goTo(mistake);
  else inform("No move of this game is marked as a mistake.");
}

export function retryNextMistake(): void {
  const mistake = mistakeAfter(cursor.peek(), 1);
  if (mistake) startRetry(mistake);
}
