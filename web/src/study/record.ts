// One game of a study.

import type { Colour, Header, Setup, Tree } from "flipfive";
import { gameInfo, type Variant } from "../engine/engine.ts";
import { after, type Position, positionOf } from "../engine/position.ts";
import { childWith, fromFlat, type MoveNode, pathTo, preorder, toFlat } from "./tree.ts";

export interface GameRecord {
  /** All that the engine's tree has but its nodes. */
  facts: Omit<Tree, "nodes"> & { size: number; header: Header };
  root: MoveNode;
  match?: Match;
  /** It differs from the game in the file. */
  edited: boolean;
  /** It has a review or a drill's progress, which no file has. */
  studied: boolean;
}

/** A game that is being played on the page. */
export interface Match {
  opponent: "engine" | "friend";
  level: number;
  /** The person's colour, before any swap. */
  human: Colour;
  /** The opening rule, whose steps are in the header. */
  rule?: string;
  /** The record was made for this game, so an undone move is deleted and does not stay as a line. */
  ownsRecord: boolean;
  start: MoveNode;
  latest: MoveNode;
}

export function fromTree({ nodes, ...facts }: Tree): GameRecord {
  const size = facts.size ?? gameInfo(facts.game).usual_size;
  return {
    facts: { ...facts, size, header: facts.header ?? {} },
    root: fromFlat(nodes),
    edited: false,
    studied: false,
  };
}

export function toTree({ facts, root }: GameRecord, nodes = preorder(root)): Tree {
  return { ...facts, nodes: toFlat(nodes) };
}

export function newRecord({ game, size }: Variant, setup?: Setup): GameRecord {
  return fromTree({ game, size, nodes: [setup ? { setup } : {}] });
}

export function isBlank({ root, edited }: GameRecord): boolean {
  return !edited && root.children.length === 0 && !root.content.setup;
}

export function positionAt({ facts: { game, size } }: GameRecord, node: MoveNode): Position {
  const path = pathTo(node).map(({ content }) => content);
  const start = path.findLastIndex(({ setup }) => setup);
  const moves = path
    .slice(start + 1)
    .flatMap(({ move, colour }) => (move ? [colour ? `${colour}:${move}` : move] : []));
  return positionOf({ game, size, setup: path[start]?.setup, moves });
}

/** Plays moves from a node, along the lines that it has already, and gives the last node. */
export function addLine(record: GameRecord, from: MoveNode, moves: readonly string[]): MoveNode {
  let position = positionAt(record, from);
  let node = from;
  for (const move of moves) {
    const next = after(position, move);
    if (next === position) continue;
    // A move may name its side, as one out of turn does.
    const last = next.passed ? undefined : next.state.last;
    const played = last ?? { colour: position.state.side, move };
    node = childWith(node, { move: played.move, colour: played.colour });
    position = next;
  }
  return node;
}
