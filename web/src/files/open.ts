// Opening files and pasted text. Nothing changes until the engine has read them.

import type { Tree } from "flipfive";
import { gameInfo } from "../engine/engine.ts";
import { openCollection } from "../explore/collection.ts";
import { isExercise, practice } from "../practise/practice.ts";
import { isLink, openLink } from "../share/link.ts";
import { settled } from "../storage/autosave.ts";
import { studyOfFile } from "../storage/studies.ts";
import { firstShown } from "../study/navigation.ts";
import { fromTree } from "../study/record.ts";
import { type Mode, mode, selection } from "../study/state.ts";
import { type Assumptions, readGames, type Source, type Study } from "../study/study.ts";
import { bytesOf } from "./bytes.ts";
import { replaceStudy } from "./replace.ts";
import { reopen } from "./view.ts";

/** How many games are searched for a readable one, if the first is not. */
const FIRST_GAMES = 1000;

export async function openSource(input: Pick<Source, "data" | "options">): Promise<void> {
  let answer = await readGames(input, 1, 1);
  if (!answer.games[0]?.record) answer = await readGames(input, 1, FIRST_GAMES);
  const { format, total, warnings, games } = answer;
  const first = games.find((game) => game.record);
  if (!first?.record) throw new Error(games[0]?.error ?? "It has no game.");

  const record = fromTree(first.record);
  const study: Study = {
    name: input.options.name ?? "Pasted game",
    source: { ...input, format, warnings },
    total,
    records: new Map([[first.number, record]]),
    solved: [],
    unsaved: false,
  };
  const usual: Mode = mode.peek() === "play" ? "analyse" : mode.peek();
  const opened = { study, number: first.number, record, node: firstShown(record) };
  const isOpen = await replaceStudy(opened, isExercise(record) ? "practise" : usual);
  if (isOpen && isExercise(record)) practice.value = { kind: "problems", study };
}

/** Opens a link, or a record as text. */
export async function openText(data: string, assumptions: Assumptions = {}): Promise<void> {
  if (isLink(data)) return openLink(data);
  const assumed = assumptions.game ? assumptions : { ...assumptions, ...(await ruleOnBoard(data)) };
  await openSource({ data, options: assumed });
}

/** Bare moves that are pasted on a renju board mean renju, and likewise for the other rules. */
async function ruleOnBoard(data: string): Promise<Assumptions> {
  const { game, size } = selection.peek().record.facts;
  const read = async (options: Assumptions): Promise<Tree | undefined> =>
    (await readGames({ data, options }, 1, 1)).games[0]?.record;
  const guess = await read({});
  const isAlike = guess?.assumes_game && gameInfo(guess.game).style === gameInfo(game).style;
  return isAlike && (await read({ game, size }).catch(() => undefined)) ? { game, size } : {};
}

/** One file is a study. Several, such as WTHOR's games and names, are a collection to explore. */
export async function openFiles(files: File[], assumptions: Assumptions = {}): Promise<void> {
  const [file] = files;
  if (!file || files.length > 1) return openCollection(files, assumptions);
  const data = await bytesOf(file);
  // Drills, reviews and solved problems go on where they were.
  await settled();
  const known = await studyOfFile(file.name, data).catch(() => undefined);
  if (known && !Object.values(assumptions).some(Boolean)) await reopen(known);
  else await openSource({ data, options: { ...assumptions, name: file.name } });
}
