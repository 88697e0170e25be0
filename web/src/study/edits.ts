// The edits that can be made to the game that is shown.

import { batch, computed, signal } from "@preact/signals";
import type { Header, TreeNode } from "flipfive";
import { counted } from "../engine/phrases.ts";
import { notify } from "../ui/notices.ts";
import { goTo } from "./navigation.ts";
import { addLine, type GameRecord, type Match } from "./record.ts";
import { cursor, edit, record } from "./state.ts";
import {
  childWith,
  type Content,
  detach,
  indexAmongSiblings,
  makeMainLine,
  moveAmongSiblings,
  type MoveNode,
  nodesMade,
  pathTo,
  preorder,
  variationStart,
} from "./tree.ts";

/** Runs `grow`, which is an edit only if the tree gains a node. */
function growing(grow: () => void): void {
  batch(() => {
    const before = nodesMade();
    grow();
    if (nodesMade() > before) edit(() => undefined);
  });
}

/** Plays moves from the position shown, and goes to the first of them. */
export function playLine(moves: readonly string[]): void {
  growing(() => {
    const from = cursor.peek();
    const end = addLine(record.peek(), from, moves);
    goTo(addLine(record.peek(), from, moves.slice(0, 1)), end);
  });
}

/** Merges a tree that starts from the position shown. Stepping forward then follows its main line. */
export function graft(flat: readonly TreeNode[]): void {
  growing(() => {
    const top = cursor.peek();
    const nodes = [top];
    let mainEnd = 0;
    for (const { parent = 0, ...content } of flat.slice(1)) {
      if (parent === mainEnd) mainEnd = nodes.length;
      nodes.push(childWith(nodes[parent] ?? top, content));
    }
    goTo(nodes[1] ?? top, nodes[mainEnd]);
  });
}

export function annotate(change: Content): void {
  const node = cursor.peek();
  edit(() => (node.content = { ...node.content, ...change }));
}

export function editHeader(change: Header): void {
  const { facts } = record.peek();
  edit(() => (facts.header = { ...facts.header, ...change }));
}

export function promoteVariation(): void {
  const start = variationStart(cursor.peek());
  if (start) edit(() => moveAmongSiblings(start, indexAmongSiblings(start) - 1));
}

export function promoteToMainLine(): void {
  if (variationStart(cursor.peek())) edit(() => makeMainLine(cursor.peek()));
}

interface Deletion {
  from: GameRecord;
  node: MoveNode;
  index: number;
  /** The game in play, if its moves went too. */
  match: Match | undefined;
}

const deletions = signal<Deletion[]>([]);

export const lastDeletion = computed(() =>
  deletions.value.findLast(({ from }) => from === record.value),
);

/** Deletes the move shown, and all that follow it. */
export function deleteMove(): void {
  const from = record.peek();
  const node = cursor.peek();
  const { parent } = node;
  if (!parent) return;
  const match = from.match && pathTo(from.match.latest).includes(node) ? from.match : undefined;
  edit(() => {
    const earlier = deletions.peek().filter((deletion) => deletion.from === from);
    deletions.value = [...earlier, { from, node, index: indexAmongSiblings(node), match }];
    if (match) from.match = undefined;
    detach(node);
    goTo(parent);
  });
  const count = preorder(node).length;
  const action = { label: "Undo", run: undoDeletion };
  if (count > 1) notify({ kind: "info", text: `Deleted ${counted(count, "move")}.`, action });
}

export function undoDeletion(): void {
  const deletion = lastDeletion.peek();
  if (!deletion) return;
  const { from, node, index, match } = deletion;
  edit(() => {
    deletions.value = deletions.peek().slice(0, -1);
    node.parent?.children.splice(index, 0, node);
    // Taking back moves in play may have removed the nodes that lead to it.
    for (const step of pathTo(node)) {
      if (indexAmongSiblings(step) < 0) step.parent?.children.push(step);
    }
    from.match ??= match;
    goTo(node);
  });
}
