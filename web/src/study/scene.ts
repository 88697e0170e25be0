// What an activity puts on the board, and the parts that they share.

import type { Colour } from "flipfive";
import { type Cells, type CellState, mark } from "../board/cell-state.ts";
import { gameInfo } from "../engine/engine.ts";
import { PASS, playedPoints, type Position } from "../engine/position.ts";
import { settings } from "../storage/settings.ts";
import { judgementOf } from "./judgement.ts";
import { type MoveNode, pointOf } from "./tree.ts";

export interface Scene {
  /** The position that is drawn. Stones that are being set up are none yet. */
  position?: Position;
  /** Who has the next step of an opening rule, which need not be the side to move. */
  actor?: Colour;
  cells: Cells;
  playable: ReadonlySet<string>;
  pointerStone?: Colour;
  pick: (point: string) => void;
}

export function stoneCells(stones: { black?: string[]; white?: string[] }): Cells {
  const cells: Cells = new Map();
  for (const stone of ["black", "white"] as const) {
    for (const point of stones[stone] ?? []) cells.set(point, { stone });
  }
  return cells;
}

/** A position in which the side to move may play, if there is a `pick`. */
export function positionScene(position: Position, pick?: (point: string) => void): Scene {
  const { game, stones, side, legal, forbidden, winning_line } = position.state;
  const { style } = gameInfo(game);
  const cells = stoneCells(stones);
  const markAll = (points: string[], state: CellState): void => {
    for (const point of points) mark(cells, point, state);
  };
  const played = playedPoints(position);
  const playable = pick ? legal.filter((move) => move !== PASS) : [];
  if (style === "stones" && settings.value.numbers) {
    played.forEach((point, index) => mark(cells, point, { number: index + 1 }));
  }
  if (style === "discs") markAll(playable, { legal: true });
  if (legal.length > 0) markAll(forbidden, { forbidden: true });
  markAll(played.slice(-1), { last: true });
  markAll(winning_line, { winning: true });
  return {
    position,
    cells,
    playable: new Set(playable),
    pointerStone: side,
    pick: pick ?? (() => undefined),
  };
}

/** Draws a node's labels and shapes. */
export function drawMarks(cells: Cells, { content }: MoveNode): void {
  for (const { point, text } of content.labels ?? []) mark(cells, point, { label: text });
  for (const { point, shape } of content.marks ?? []) mark(cells, point, { shape });
}

/** Draws all that the tree has at a node, including the moves that follow. */
export function drawNode(cells: Cells, node: MoveNode): void {
  drawMarks(cells, node);
  for (const offer of node.content.offers ?? []) mark(cells, offer, { offered: true });
  const point = pointOf(node);
  if (point) mark(cells, point, { badge: judgementOf(node) });
  node.children.forEach((child, index) => {
    const next = pointOf(child);
    if (next && !cells.get(next)?.next) mark(cells, next, { next: index ? "variation" : "main" });
  });
}
