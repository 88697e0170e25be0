// A position to find the move in, with the engine judging and defending. The tree is not changed.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Attempt } from "flipfive";
import { engine, hasSearched } from "../engine/engine.ts";
import { after, isOver, type Position } from "../engine/position.ts";
import { isMarkedBad, isMarkedGood } from "../study/judgement.ts";
import { goTo } from "../study/navigation.ts";
import { type GameRecord, positionAt } from "../study/record.ts";
import { cursor, mode, noteProgress, record, selection } from "../study/state.ts";
import { endOfLine, type MoveNode, pointOf } from "../study/tree.ts";
import { messageOf } from "../ui/notices.ts";
import { isDoingProblems } from "./practice.ts";

const JUDGING_TIME_MS = 1500;
const REPLY_DELAY_MS = 450;

/** What the record or the review already says of a first move. */
interface Known {
  move: string;
  isRight: boolean;
  comment?: string;
}

interface Statement {
  start: Position;
  /** The node that the cursor stays on. The problem ends when the cursor leaves. */
  anchor: MoveNode;
  /** The node whose comment and marks belong to the start. */
  notes?: MoveNode;
  prompt?: string;
  known: Known[];
  /** The first move settles it, as in a mistake that is tried again. */
  isOneMove: boolean;
  onSolved?: () => void;
}

export interface Problem extends Statement {
  /** Where the user is to move, or last was. */
  asked: Position;
  shown: Position;
  stage: "asking" | "judging" | "wrong" | "unsure" | "solved";
  /** The user's last move, and what the engine said of it. */
  move?: string;
  attempt?: Attempt;
  comment?: string;
  hint?: string;
  /** The answer has been shown, so solving it does not count. */
  wasHelped: boolean;
  error?: string;
}

export const problem = signal<Problem>();

/** Aborted when the problem moves on. */
let pending = new AbortController();

function show(next: Problem | undefined): AbortSignal {
  pending.abort();
  pending = new AbortController();
  problem.value = next;
  return pending.signal;
}

function pose(statement: Statement): void {
  const { start, anchor } = statement;
  goTo(anchor);
  show({ ...statement, asked: start, shown: start, stage: "asking", wasHelped: false });
}

export function endProblem(): void {
  show(undefined);
}

function statementAt(of: GameRecord, node: MoveNode): Statement {
  const marked = node.children.filter((child) => isMarkedGood(child) || isMarkedBad(child));
  return {
    start: positionAt(of, node),
    anchor: node,
    notes: node,
    prompt: node.content.comment,
    known: marked.map((child) => ({
      move: child.content.move ?? "",
      isRight: isMarkedGood(child),
      comment: child.content.comment,
    })),
    isOneMove: false,
  };
}

export function poseShownPosition(): void {
  pose({ ...statementAt(record.peek(), cursor.peek()), prompt: undefined, notes: undefined });
}

export function startRetry(mistake: MoveNode): void {
  const { review, parent } = mistake;
  if (!review || !parent) return;
  pose({
    start: positionAt(record.peek(), parent),
    anchor: mistake,
    prompt: `Move ${mistake.number} was ${pointOf(mistake) ?? ""}. Find a better one.`,
    known: [
      { move: review.best, isRight: true },
      { move: review.move, isRight: false, comment: "That is the move of the game." },
    ],
    isOneMove: true,
  });
}

/** A set-up is the problem, and its moves the answer. A list of moves leads to its problem. */
function poseGame(): void {
  const { study, number, record: game } = selection.peek();
  const onSolved = (): void => {
    if (!study.solved.includes(number)) study.solved.push(number);
    noteProgress();
  };
  const node = game.root.content.setup ? game.root : endOfLine(game.root);
  pose({ ...statementAt(game, node), onSolved });
}

export function watchProblems(): void {
  const posed = computed(() => ({
    game: record.value,
    mode: mode.value,
    all: isDoingProblems.value,
  }));
  effect(() => untracked(posed.value.all ? poseGame : endProblem));
  effect(() => {
    if (problem.value && problem.value.anchor !== cursor.value) endProblem();
  });
}

export function tryAgain(now: Problem, from = now.asked): void {
  const cleared = { move: undefined, attempt: undefined, comment: undefined, hint: undefined };
  show({ ...now, ...cleared, asked: from, shown: from, stage: "asking" });
}

export async function answer(now: Problem, move: string): Promise<void> {
  const { asked, known, isOneMove } = now;
  const played = after(asked, move);
  const tried = { ...now, shown: played, move, hint: undefined, error: undefined };
  const signal = show({ ...tried, stage: "judging", attempt: undefined, comment: undefined });
  const firsts = asked === now.start ? known : [];
  const said = firsts.find((it) => it.move === move);
  const solved = (shown: Position, attempt?: Attempt): void => {
    show({ ...tried, shown, attempt, comment: said?.comment, stage: "solved" });
    if (!now.wasHelped) now.onSolved?.();
  };
  if (said?.isRight && isOneMove) {
    solved(played);
    return;
  }

  const pause = new Promise((resolve) => setTimeout(resolve, REPLY_DELAY_MS));
  let attempt: Attempt;
  try {
    attempt = await engine.attempt(asked.fields, move, { move_time: JUDGING_TIME_MS, signal });
  } catch (error) {
    if (!signal.aborted) show({ ...now, error: messageOf(error) });
    return;
  }
  hasSearched.value = true;
  await pause;
  if (signal.aborted) return;

  // A file's answer was checked by a deeper search than this one, so only a proof overrules it.
  const hasOtherAnswer = !isOneMove && !attempt.forced && firsts.some((it) => it.isRight);
  const isRight = said?.isRight ?? (hasOtherAnswer ? false : attempt.correct);
  const replied = attempt.reply && !isOver(played) ? after(played, attempt.reply) : played;
  const judged = { ...tried, attempt, comment: said?.comment };
  if (isRight === null) show({ ...judged, stage: "unsure" });
  else if (!isRight) show({ ...judged, shown: replied, stage: "wrong" });
  else if (isOneMove || !attempt.forced || !attempt.correct) solved(played, attempt);
  else {
    const next = await untilUsersTurn(replied, asked, signal);
    if (isOver(next)) solved(next, attempt);
    else show({ ...judged, asked: next, shown: next, stage: "asking" });
  }
}

/** The engine moves on while the user has to pass. */
async function untilUsersTurn(
  from: Position,
  asked: Position,
  signal: AbortSignal,
): Promise<Position> {
  let reached = from;
  while (!isOver(reached) && reached.state.side !== asked.state.side) {
    const { move } = await engine.play(reached.fields, { move_time: JUDGING_TIME_MS, signal });
    if (!move) break;
    reached = after(reached, move);
  }
  return reached;
}

export async function revealAnswer(now: Problem): Promise<void> {
  const { asked, start, known } = now;
  const cleared = { move: undefined, attempt: undefined, comment: undefined };
  const helped: Problem = { ...now, ...cleared, shown: asked, stage: "asking", wasHelped: true };
  const signal = show(helped);
  const said = asked === start ? known.find(({ isRight }) => isRight)?.move : undefined;
  const hint =
    said ?? (await engine.play(asked.fields, { move_time: JUDGING_TIME_MS, signal })).move;
  if (!signal.aborted) show({ ...helped, hint: hint ?? undefined });
}
