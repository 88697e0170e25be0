// Lays the tree out as rows. The line that leads to the cursor is whole, and the other variations
// show only their first moves, so that the work does not grow with the size of the tree.

import { lineFrom, type MoveNode, pathTo } from "../study/tree.ts";

/** Roughly how many moves the variations beside the cursor's line may show in all. */
const SIDE_MOVES = 300;
const LONGEST_PREVIEW = 12;
/** How many nodes of a very long line are shown on each side of the cursor. */
const WINDOW = 500;

export interface Row {
  /** How deeply the variation is nested. The main line has 0. */
  depth: number;
  nodes: MoveNode[];
  /** The row begins a variation. */
  opens: boolean;
  /** The variation has moves that are not shown. */
  isCut: boolean;
}

export function rowsOf(root: MoveNode, cursor: MoveNode): Row[] {
  const path = pathTo(cursor).slice(-WINDOW);
  const onPath = new Set(path);
  const rows: Row[] = [];
  const collapsed: Row[] = [];

  const addLine = (first: MoveNode, depth: number): void => {
    let row: Row | undefined;
    const line = lineFrom(first);
    const shown = line.slice(0, line.findLastIndex((node) => onPath.has(node)) + WINDOW);
    for (const node of shown) {
      if (!row) rows.push((row = { depth, nodes: [], opens: node === first, isCut: false }));
      if (node !== root) row.nodes.push(node);
      row.isCut = node === shown.at(-1) && node.children.length > 0;
      const variations = node === first ? [] : (node.parent?.children.slice(1) ?? []);
      if (variations.length > 0 || (depth === 0 && node.content.comment)) row = undefined;
      for (const variation of variations) {
        if (onPath.has(variation)) {
          addLine(variation, depth + 1);
        } else {
          const preview = { depth: depth + 1, nodes: [variation], opens: true, isCut: false };
          rows.push(preview);
          collapsed.push(preview);
        }
      }
    }
  };
  addLine(path[0] ?? root, 0);

  const length = Math.min(LONGEST_PREVIEW, Math.max(1, Math.floor(SIDE_MOVES / collapsed.length)));
  for (const row of collapsed) extend(row, length);
  return rows.filter(({ nodes }) => nodes.length > 0);
}

function extend(row: Row, length: number): void {
  for (let node = row.nodes[0]; node; node = node.children[0]) {
    if (node !== row.nodes[0]) row.nodes.push(node);
    const isFull = row.nodes.length === length;
    row.isCut ||= node.children.length > (isFull ? 0 : 1);
    if (isFull) return;
  }
}
