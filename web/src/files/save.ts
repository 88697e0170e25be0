// Making the file for a study.

import type { Tree, WriteOptions } from "flipfive";
import { engine } from "../engine/engine.ts";
import { counted } from "../engine/phrases.ts";
import { type GameRecord, toTree } from "../study/record.ts";
import { readGames, type Study } from "../study/study.ts";

const GAMES_AT_ONCE = 500;

export interface SavedFile {
  data: Uint8Array;
  /** What the study has and the file does not. */
  losses: string[];
}

interface Target {
  format: string;
  encoding: string | undefined;
}

/** A file of the whole study. */
export async function fileOfStudy(
  study: Study,
  target: Target,
  signal: AbortSignal,
): Promise<SavedFile> {
  const { source, records, total } = study;
  if (source?.format === target.format && typeof source.data !== "string" && total > 1) {
    return editedSource(study, source.data, target, signal);
  }
  const trees: Tree[] = [];
  let unreadable = 0;
  for (let first = 1; first <= total; first += GAMES_AT_ONCE) {
    signal.throwIfAborted();
    const needsSource = source && records.size < total;
    const read = needsSource ? (await readGames(source, first, GAMES_AT_ONCE)).games : [];
    for (let number = first; number <= Math.min(total, first + GAMES_AT_ONCE - 1); number++) {
      const record = records.get(number);
      const tree = record ? toTree(record) : read[number - first]?.record;
      if (tree) trees.push(tree);
      else unreadable++;
    }
  }
  const { data, losses } = await fileOfTrees(trees, target);
  const skipped = unreadable > 0 ? [`${counted(unreadable, "game")} that could not be read`] : [];
  return { data, losses: [...losses, ...skipped] };
}

export function fileOfRecord(record: GameRecord, target: Target): Promise<SavedFile> {
  return fileOfTrees([toTree(record)], target);
}

/** The engine refuses text that it could not decode, which must not keep edits from being saved. */
async function fileOfTrees(trees: Tree[], options: WriteOptions): Promise<SavedFile> {
  const asShown = trees.map((tree) => ({ ...tree, garbled: undefined }));
  const { data, losses } = await engine.write(asShown, options);
  const garbled = trees.some((tree) => tree.garbled)
    ? ["characters that could not be decoded"]
    : [];
  return { data, losses: [...losses, ...garbled] };
}

/** The original file with the edited games put into it. The others keep their bytes. */
async function editedSource(
  { source, records }: Study,
  original: Uint8Array,
  { format }: Target,
  signal: AbortSignal,
): Promise<SavedFile> {
  const { name, encoding } = source?.options ?? {};
  const losses = new Set<string>();
  let data = original;
  for (const [number, record] of records) {
    if (!record.edited) continue;
    signal.throwIfAborted();
    const replace = { data, number };
    const written = await fileOfTrees([toTree(record)], { format, name, encoding, replace });
    data = written.data;
    for (const loss of written.losses) losses.add(loss);
  }
  return { data, losses: [...losses] };
}
