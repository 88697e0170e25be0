// Putting something new on the board, without losing what is there.

import { batch, signal } from "@preact/signals";
import { UPRIGHT } from "../board/geometry.ts";
import { settled } from "../storage/autosave.ts";
import { discardStudy, pruneStudies } from "../storage/studies.ts";
import { type GameRecord, isBlank } from "../study/record.ts";
import {
  type Mode,
  mode,
  noteProgress,
  orientation,
  requireNoDraft,
  type Selection,
  selection,
  selectionOf,
} from "../study/state.ts";
import { closeDialog } from "../ui/dialogs.ts";

export type Choice = "keep" | "discard" | "cancel";

/** Takes the user's choice of what to do with unsaved edits, while that is being asked. */
export const unsavedQuestion = signal<(choice: Choice) => void>();

async function ask(): Promise<Choice> {
  unsavedQuestion.peek()?.("cancel");
  let answer: ((choice: Choice) => void) | undefined;
  const choice = await new Promise<Choice>((resolve) => (unsavedQuestion.value = answer = resolve));
  if (unsavedQuestion.peek() === answer) unsavedQuestion.value = undefined;
  return choice;
}

/** Shows another study, and says whether the user let it. */
export async function replaceStudy(next: Selection, nextMode: Mode): Promise<boolean> {
  requireNoDraft();
  return askAndReplace(next, nextMode);
}

async function askAndReplace(next: Selection, nextMode: Mode): Promise<boolean> {
  const { study, record } = selection.peek();
  const isEmpty = !study.source && study.total === 1 && isBlank(record);
  const choice = study.unsaved ? await ask() : isEmpty ? "discard" : "keep";
  if (choice === "cancel") return false;
  const isKept = await settled();
  if (choice === "keep" && study.unsaved && !isKept) {
    throw new Error("This browser could not keep your work, so it stays open.");
  }
  // Tidying may fail where storage does, which has been said already.
  if (choice === "discard") await discardStudy(study).catch(() => undefined);
  batch(() => {
    closeDialog();
    selection.value = next;
    mode.value = nextMode;
    orientation.value = UPRIGHT;
  });
  pruneStudies().catch(() => undefined);
  return true;
}

/** Shows another game. It joins a study that was made on the page, but never a file. */
export async function addGame(
  record: GameRecord,
  nextMode: Mode,
  node = record.root,
): Promise<boolean> {
  const { study, number: shown, record: old } = selection.peek();
  if (study.source || (study.total === 1 && isBlank(old))) {
    return askAndReplace(selectionOf(record, node), nextMode);
  }
  const number = isBlank(old) ? shown : ++study.total;
  study.records.set(number, record);
  study.unsaved ||= record.edited;
  batch(() => {
    selection.value = { study, number, record, node };
    mode.value = nextMode;
    noteProgress();
  });
  return true;
}
