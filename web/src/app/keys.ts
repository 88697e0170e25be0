// The keys that work anywhere on the page but in a field or a dialog.

import { analysis } from "../analyse/analysis.ts";
import { undo } from "../play/match.ts";
import { askForHint } from "../play/opponent.ts";
import { isUsersTurn, nextLine, showAnswer } from "../practise/drill.ts";
import { drill, isDoingProblems } from "../practise/practice.ts";
import { problem, revealAnswer, startRetry, tryAgain } from "../practise/problem.ts";
import { goToMistake, retryNextMistake, revealBetterMove } from "../review/review.ts";
import { changeSettings, settings } from "../storage/settings.ts";
import { deleteMove, playLine, undoDeletion } from "../study/edits.ts";
import { back, forward, selectGame, switchVariation, toEnd, toStart } from "../study/navigation.ts";
import { cursor, mode, MODES, selection } from "../study/state.ts";
import { showDialog } from "../ui/dialogs.ts";
import { start } from "../ui/notices.ts";
import { turnBoard } from "./Controls.tsx";
import { switchMode } from "./modes.ts";
import { canNavigate } from "./scene.ts";

interface Shortcut {
  /** As `KeyboardEvent.key` has them, in lower case. */
  keys: string[];
  shown: string;
  does: string;
  /** It is given the index of the key. */
  run: (index: number) => void;
}

function navigating(...moves: (() => void)[]): Shortcut["run"] {
  return (index) => canNavigate.peek() && moves[index]?.();
}

function inAnalysis(run: () => void): () => void {
  return () => mode.peek() === "analyse" && canNavigate.peek() && run();
}

function focus(id: string): () => void {
  return () => document.getElementById(id)?.focus();
}

function stepGame(step: 1 | -1): void {
  const { study, number } = selection.peek();
  if (number + step >= 1 && number + step <= study.total) start(selectGame(number + step));
}

function stepTask(step: 1 | -1): void {
  const task = drill.peek();
  if (task) nextLine(task);
  else if (isDoingProblems.peek()) stepGame(step);
  else if (problem.peek() && mode.peek() === "review" && step > 0) retryNextMistake();
  else if (canNavigate.peek()) goToMistake(step);
}

function help(): void {
  const task = drill.peek();
  const posed = problem.peek();
  if (posed) start(revealAnswer(posed));
  else if (task && isUsersTurn(cursor.peek(), task)) showAnswer();
  else if (mode.peek() === "play") askForHint();
  else if (mode.peek() === "review") revealBetterMove();
}

function retry(): void {
  const posed = problem.peek();
  if (posed) tryAgain(posed);
  else if (mode.peek() === "review") startRetry(cursor.peek());
}

function playBest(): void {
  const best = analysis.peek()?.report?.lines[0];
  if (best) playLine([best.move]);
}

// prettier-ignore
export const SHORTCUTS: Shortcut[] = [
  { keys: ["arrowleft", "arrowright"], shown: "← →", does: "Back, forward", run: navigating(back, forward) },
  { keys: ["arrowup", "arrowdown"], shown: "↑ ↓", does: "Another variation", run: navigating(() => switchVariation(-1), () => switchVariation(1)) },
  { keys: ["home", "end"], shown: "Home End", does: "First move, last move", run: navigating(toStart, toEnd) },
  { keys: ["[", "]"], shown: "[ ]", does: "Previous game, next game", run: (index) => stepGame(index ? 1 : -1) },
  { keys: ["1", "2", "3", "4", "5"], shown: "1–5", does: "Play, Analyse, Review, Explore, Practise", run: (index) => switchMode(MODES[index] ?? "play") },
  { keys: ["b"], shown: "B", does: "Steer on the board with the arrows and Enter; Esc leaves", run: focus("board") },
  { keys: ["m"], shown: "M", does: "Type a move", run: focus("typed-move") },
  { keys: ["c"], shown: "C", does: "Write a comment", run: focus("comment") },
  { keys: ["n", "p"], shown: "N P", does: "Next or previous mistake, problem or line", run: (index) => stepTask(index ? -1 : 1) },
  { keys: ["t"], shown: "T", does: "Try it again", run: retry },
  { keys: ["h"], shown: "H", does: "Hint, or show the answer", run: help },
  { keys: ["u"], shown: "U", does: "Undo a move in play, or a deletion", run: () => (mode.peek() === "play" ? undo : inAnalysis(undoDeletion))() },
  { keys: ["delete"], shown: "Delete", does: "Delete from this move", run: inAnalysis(deleteMove) },
  { keys: ["l"], shown: "L", does: "Engine on or off", run: inAnalysis(() => changeSettings({ analysis: !settings.peek().analysis })) },
  { keys: [" "], shown: "Space", does: "Play the engine's best move", run: playBest },
  { keys: ["f"], shown: "F", does: "Turn the board", run: turnBoard },
  { keys: ["g", "o", "s"], shown: "G O S", does: "New game, open, save", run: (index) => showDialog((["new", "open", "save"] as const)[index] ?? "new") },
  { keys: ["?"], shown: "?", does: "This list", run: () => showDialog("settings") },
];

function onKeyDown(event: KeyboardEvent): void {
  const { target, key } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!(target instanceof HTMLElement) || document.querySelector("dialog[open]")) return;
  if (key === "Escape") target.blur();
  if (target.matches("input:not([type=checkbox]), textarea, select")) return;
  if (key === " " && target.matches("button, input, summary")) return;
  const name = key.toLowerCase();
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(name));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run(shortcut.keys.indexOf(name));
}

export function listenForKeys(): void {
  addEventListener("keydown", onKeyDown);
}
