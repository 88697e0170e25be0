// Links. All that they hold is after the `#`, which no server sees.

import { engine } from "../engine/engine.ts";
import type { Position } from "../engine/position.ts";
import { toBase64 } from "../files/bytes.ts";
import { replaceStudy } from "../files/replace.ts";
import { addLine, fromTree, type GameRecord, newRecord, toTree } from "../study/record.ts";
import { type Selection, selectionOf } from "../study/state.ts";
import { type MoveNode, preorder } from "../study/tree.ts";
import { messageOf } from "../ui/notices.ts";

const VERSION = "1";
const LONGEST_LINK = 100_000;
const LONGEST_MOVES = 5000;
const MOST_SGF_BYTES = 4_000_000;

function link(fields: Record<string, string>): string {
  const query = new URLSearchParams({ v: VERSION, ...fields });
  return `${location.origin}${location.pathname}#${query.toString()}`;
}

export function linkToPosition({ state: { game, size, setup, text } }: Position): string {
  const points = (list: string[] = []): string => list.join("").toLowerCase();
  const start = setup && {
    black: points(setup.black),
    white: points(setup.white),
    side: setup.side ?? "black",
  };
  return link({ game, size: String(size), ...start, ...(text && { moves: text }) });
}

/** A link to a whole game, with its variations and comments, which opens at `node`. */
export async function linkToRecord(record: GameRecord, node: MoveNode): Promise<string> {
  const { data } = await engine.write([toTree(record)], { format: "sgf" });
  const stream = new Blob([data]).stream();
  const packed = await new Response(stream.pipeThrough(new CompressionStream("deflate"))).blob();
  const base64 = await toBase64(packed);
  const sgf = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const url = link({ at: String(preorder(record.root).indexOf(node)), sgf });
  if (url.length > LONGEST_LINK || data.length > MOST_SGF_BYTES) {
    throw new Error("This game is too large for a link. Save it to a file.");
  }
  return url;
}

export function isLink(text: string): boolean {
  return /^\s*https?:\/\/\S*#v=\S+\s*$/.test(text);
}

export async function openLink(url: string): Promise<void> {
  const shared = await readLink(url).catch((error: unknown) => {
    throw new Error(`This link cannot be opened: ${messageOf(error)}`);
  });
  await replaceStudy(shared, "analyse");
}

async function readLink(url: string): Promise<Selection> {
  const fields = new URLSearchParams(new URL(url).hash.slice(1));
  if (fields.get("v") !== VERSION) {
    const isNewer = Number(fields.get("v")) > Number(VERSION);
    throw new Error(isNewer ? "a newer version of flipfive made it" : "it has no known version");
  }
  if (url.length > LONGEST_LINK) throw new Error("it is too long");
  const sgf = fields.get("sgf");
  return sgf === null ? sharedPosition(fields) : sharedRecord(sgf, Number(fields.get("at")));
}

function sharedPosition(fields: URLSearchParams): Selection {
  const moves = fields.get("moves") ?? "";
  if (moves.length > LONGEST_MOVES) throw new Error("it is too long");
  // Whatever is not a point stays a piece of its own, for the engine to refuse.
  const points = (name: string): string[] => fields.get(name)?.match(/[a-z]\d+|./gi) ?? [];
  const size = fields.get("size");
  const side = fields.get("side");
  const state = engine.requestSync("position", {
    game: fields.get("game") ?? "",
    size: size === null ? undefined : Number(size),
    setup: side
      ? { black: points("black"), white: points("white"), side: side as "black" }
      : undefined,
    moves,
  });
  const record = newRecord(state, state.setup ?? undefined);
  return selectionOf(record, addLine(record, record.root, state.moves), "Shared position");
}

async function sharedRecord(sgf: string, at: number): Promise<Selection> {
  const data = await unpack(sgf).catch(() => {
    throw new Error("it is cut short or damaged");
  });
  const [game] = (await engine.read(data, { format: "sgf", count: 1 })).games;
  if (!game?.record) throw new Error(game?.error ?? "it has no game");
  const record = fromTree(game.record);
  return selectionOf(record, preorder(record.root)[at], "Shared game");
}

async function unpack(text: string): Promise<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      length += chunk.length;
      if (length > MOST_SGF_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(limit)).arrayBuffer();
}
