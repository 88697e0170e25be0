// Moving through the games of a study and the moves of a game.

import { cursor, requireNoDraft, selection, study } from "./state.ts";
import { loadRecord } from "./study.ts";
import type { GameRecord } from "./record.ts";
import {
  endOfLine,
  indexAmongSiblings,
  lineFrom,
  type MoveNode,
  pathTo,
  variationStart,
} from "./tree.ts";

/** The line that stepping forward follows, so that it retraces a step back. */
let followed: MoveNode[] = [];

function show(node: MoveNode): void {
  selection.value = { ...selection.peek(), node };
}

/** Shows a node. Stepping forward from it leads towards `end`. */
export function goTo(node: MoveNode, end = node): void {
  followed = pathTo(end);
  show(node);
}

function nextAfter(node: MoveNode): MoveNode | undefined {
  return node.children.find((child) => followed.includes(child)) ?? node.children[0];
}

export function back(): void {
  const node = cursor.peek();
  if (!followed.includes(node)) followed = pathTo(node);
  if (node.parent) show(node.parent);
}

export function forward(): void {
  show(nextAfter(cursor.peek()) ?? cursor.peek());
}

export function toStart(): void {
  goTo(selection.peek().record.root);
}

export function toEnd(): void {
  let node = cursor.peek();
  for (let next = nextAfter(node); next; next = nextAfter(node)) node = next;
  goTo(node);
}

/** Goes to the next or the previous alternative to this move, or else to this variation. */
export function switchVariation(step: 1 | -1): void {
  const node = cursor.peek();
  const fork = (node.parent?.children.length ?? 0) > 1 ? node : variationStart(node);
  const siblings = fork?.parent?.children ?? [];
  const other = fork && siblings.at((indexAmongSiblings(fork) + step) % siblings.length);
  if (other) goTo(other);
}

/** A plain game opens at its end, and a tree or a problem at its start. */
export function firstShown({ root, match }: GameRecord): MoveNode {
  const isPlain = !root.content.setup && lineFrom(root).every((node) => node.children.length < 2);
  return match?.latest ?? (isPlain ? endOfLine(root) : root);
}

let lastAsked = 0;

export async function selectGame(number: number): Promise<void> {
  requireNoDraft();
  const asked = ++lastAsked;
  const shown = study.peek();
  const record = await loadRecord(shown, number);
  if (asked !== lastAsked || shown !== study.peek()) return;
  selection.value = { study: shown, number, record, node: firstShown(record) };
}
