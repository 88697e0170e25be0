// What the page is showing. Studies are changed in place, and `revision` counts the changes.

import { batch, computed, signal } from "@preact/signals";
import type { Colour } from "flipfive";
import { type Orientation, UPRIGHT } from "../board/geometry.ts";
import { gameInfo } from "../engine/engine.ts";
import { type GameRecord, newRecord, positionAt } from "./record.ts";
import { type Study, studyOf } from "./study.ts";
import type { MoveNode } from "./tree.ts";

export const MODES = ["play", "analyse", "review", "explore", "practise"] as const;
export type Mode = (typeof MODES)[number];

/** One game of a study, and a node of it. */
export interface Selection {
  study: Study;
  number: number;
  record: GameRecord;
  node: MoveNode;
}

/** A new study of one game. */
export function selectionOf(
  record: GameRecord,
  node = record.root,
  name = `${gameInfo(record.facts.game).title} game`,
): Selection {
  return { study: studyOf(name, record), number: 1, record, node };
}

const blank = newRecord({ game: "gomoku", size: gameInfo("gomoku").usual_size });

export const selection = signal(selectionOf(blank));
export const revision = signal(0);
export const mode = signal<Mode>("play");
export const orientation = signal<Orientation>(UPRIGHT);

/** A position that is being set up. */
export interface Draft {
  game: string;
  size: number;
  black: string[];
  white: string[];
  side: Colour;
}

export const draft = signal<Draft>();

/** Refuses whatever would take a set-up off the board. */
export function requireNoDraft(): void {
  if (draft.peek()) throw new Error("Finish or cancel the set-up first.");
}

// These change only when another one is selected, and not when it is edited.
export const study = computed(() => selection.value.study);
export const record = computed(() => selection.value.record);
export const cursor = computed(() => selection.value.node);
export const position = computed(() => positionAt(record.value, cursor.value));

/** The selection, for code that must also run again after each edit. */
export const current = computed(() => ({ ...selection.value, revision: revision.value }));

/** Makes a change that belongs in the file. */
export function edit(change: () => void): void {
  batch(() => {
    change();
    record.peek().edited = true;
    study.peek().unsaved = true;
    revision.value++;
  });
}

/** Tells of a change that the browser keeps but no file does, such as a review. */
export function noteProgress(changed?: GameRecord): void {
  if (changed) changed.studied = true;
  revision.value = revision.peek() + 1;
}
