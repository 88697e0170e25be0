// A study: the games of a file, or those that were made on the page.

import type { ReadAnswer } from "flipfive";
import { engine } from "../engine/engine.ts";
import { fromTree, type GameRecord } from "./record.ts";

/** What to assume where a file does not say. */
export interface Assumptions {
  game?: string;
  size?: number;
  encoding?: string;
}

export interface Source {
  /** A file's bytes, or text that was pasted. */
  data: Uint8Array | string;
  options: Assumptions & { name?: string };
  format: string;
  warnings: string[];
}

export interface Study {
  name: string;
  source?: Source;
  total: number;
  /** By their numbers, from 1. A game of the source is read when it is first shown. */
  records: Map<number, GameRecord>;
  /** The numbers of the problems that have been solved. */
  solved: number[];
  /** It has edits that no file has. */
  unsaved: boolean;
}

export function studyOf(name: string, record: GameRecord): Study {
  return { name, total: 1, records: new Map([[1, record]]), solved: [], unsaved: record.edited };
}

export function readGames(
  { data, options }: Pick<Source, "data" | "options">,
  first: number,
  count: number,
): Promise<ReadAnswer> {
  return engine.read(data, { ...options, first, count });
}

export function readHeaders(
  { data, options }: Source,
  first: number,
  count: number,
): Promise<ReadAnswer> {
  return engine.read(data, { ...options, first, count, headers_only: true });
}

export async function loadRecord(study: Study, number: number): Promise<GameRecord> {
  const known = study.records.get(number);
  if (known) return known;
  const [game] = study.source ? (await readGames(study.source, number, 1)).games : [];
  if (!game?.record) throw new Error(game?.error ?? `There is no game ${number}.`);
  // It may have been read, and even edited, meanwhile.
  const record = study.records.get(number) ?? fromTree(game.record);
  study.records.set(number, record);
  return record;
}

/** Other assumptions might read the game's file better. */
export function isInDoubt({ source }: Study, { facts }: GameRecord): boolean {
  const { assumes_game, assumes_size, garbled, warnings = [] } = facts;
  return [assumes_game, assumes_size, garbled, warnings.length].some(Boolean) && Boolean(source);
}
