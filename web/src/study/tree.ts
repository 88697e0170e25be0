// The tree of moves. Nothing here recurses, since a line may be thousands of nodes long.

import type { Step, TreeNode } from "flipfive";
import { PASS } from "../engine/position.ts";

/** What a file says of a node. Fields that the page does not know go back to the engine as they are. */
export type Content = Omit<TreeNode, "parent">;

export interface MoveNode {
  readonly parent: MoveNode | undefined;
  /** The first continues the line, and the others are its variations. */
  readonly children: MoveNode[];
  /** How many stones have been played. Passes are not counted. */
  readonly number: number;
  content: Content;
  /** What a review found. */
  review?: Step & { decisive?: boolean };
  /** A drill has reached this end of a line. */
  drilled?: boolean;
}

let made = 0;

/** A count that grows with each new node, which tells whether a move was in the tree already. */
export function nodesMade(): number {
  return made;
}

function createNode(parent: MoveNode | undefined, content: Content): MoveNode {
  made++;
  const number = (parent?.number ?? 0) + (pointOf({ content }) ? 1 : 0);
  const node: MoveNode = { parent, children: [], number, content };
  parent?.children.push(node);
  return node;
}

export function pointOf({ content: { move } }: { content: Content }): string | undefined {
  return move === PASS ? undefined : move;
}

/** The root of the tree that the engine's flat list describes. */
export function fromFlat(flat: readonly TreeNode[]): MoveNode {
  const root = createNode(undefined, flat[0] ?? {});
  const nodes = [root];
  for (const { parent = 0, ...content } of flat.slice(1)) {
    nodes.push(createNode(nodes[parent], content));
  }
  return root;
}

/** The engine's flat list of nodes that start at a root, each after its parent. */
export function toFlat(nodes: readonly MoveNode[]): TreeNode[] {
  const indexes = new Map(nodes.map((node, index) => [node, index]));
  return nodes.map(({ parent, content }) =>
    parent ? { ...content, parent: indexes.get(parent) } : content,
  );
}

/** A node and all that follow it, each line before its variations. */
export function preorder(top: MoveNode): MoveNode[] {
  const nodes: MoveNode[] = [];
  const pending = [top];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    pending.push(...node.children.toReversed());
  }
  return nodes;
}

/** The nodes from the root to this one. */
export function pathTo(last: MoveNode): MoveNode[] {
  const path: MoveNode[] = [];
  for (let node: MoveNode | undefined = last; node; node = node.parent) path.push(node);
  return path.reverse();
}

/** This node and those that continue its line. */
export function lineFrom(first: MoveNode): MoveNode[] {
  const line: MoveNode[] = [];
  for (let node: MoveNode | undefined = first; node; node = node.children[0]) line.push(node);
  return line;
}

export function endOfLine(first: MoveNode): MoveNode {
  return lineFrom(first).at(-1) ?? first;
}

export function indexAmongSiblings(node: MoveNode): number {
  return node.parent?.children.indexOf(node) ?? 0;
}

/** The first move of the innermost variation that this node is in. The main line has none. */
export function variationStart(node: MoveNode): MoveNode | undefined {
  return pathTo(node).findLast((step) => indexAmongSiblings(step) > 0);
}

/** Which child to take at each step from the root. */
export function addressOf(node: MoveNode): number[] {
  return pathTo(node).slice(1).map(indexAmongSiblings);
}

/** The node at an address, or the last one on the way that exists. */
export function nodeAt(root: MoveNode, address: readonly number[]): MoveNode {
  let node = root;
  for (const index of address) {
    const child = node.children[index];
    if (!child) break;
    node = child;
  }
  return node;
}

/** The child with this move, which is added if it is new. */
export function childWith(parent: MoveNode, content: Content): MoveNode {
  // Some files write out a forced pass, and the moves after it belong under it.
  const pass = parent.children.find(
    (child) => child.content.move === PASS && child.content.colour !== content.colour,
  );
  const isSame = ({ content: { move, colour } }: MoveNode): boolean =>
    move !== undefined && move === content.move && colour === content.colour;
  const known = parent.children.find(isSame) ?? pass?.children.find(isSame);
  return known ?? createNode(pass ?? parent, content);
}

export function detach(node: MoveNode): void {
  node.parent?.children.splice(indexAmongSiblings(node), 1);
}

export function moveAmongSiblings(node: MoveNode, index: number): void {
  detach(node);
  node.parent?.children.splice(index, 0, node);
}

export function makeMainLine(node: MoveNode): void {
  for (const step of pathTo(node)) moveAmongSiblings(step, 0);
}
