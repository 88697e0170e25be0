// A study as the JSON that the browser keeps. A change to these types needs a new version.

import type { Tree } from "flipfive";
import { fromTree, type GameRecord, type Match, toTree } from "../study/record.ts";
import type { Source, Study } from "../study/study.ts";
import { type MoveNode, preorder } from "../study/tree.ts";
import { Unreadable } from "./sealed.ts";

export interface StoredStudy extends Omit<Study, "source" | "records"> {
  /** The source's data is stored apart, since it never changes. */
  source?: Omit<Source, "data"> & { length: number };
  records: StoredRecord[];
}

/** Nodes are named by their index in the tree. */
interface StoredRecord extends Pick<GameRecord, "edited" | "studied"> {
  number: number;
  tree: Tree;
  progress: ({ node: number } & Pick<MoveNode, "review" | "drilled">)[];
  match?: Omit<Match, "start" | "latest"> & { start: number; latest: number };
}

export function toStored({ source, records, ...rest }: Study): StoredStudy {
  // The other games can be read from the source again.
  const changed = [...records].filter(([, it]) => !source || it.edited || it.studied);
  return {
    ...rest,
    source: source && {
      options: source.options,
      format: source.format,
      warnings: source.warnings,
      length: source.data.length,
    },
    records: changed.map(([number, record]) => toStoredRecord(number, record)),
  };
}

/** It has solved problems, a review or a drill's progress, which no file has. */
export function hasProgress({ solved, records }: StoredStudy): boolean {
  return solved.length > 0 || records.some(({ studied }) => studied);
}

function toStoredRecord(number: number, record: GameRecord): StoredRecord {
  const { root, match, edited, studied } = record;
  const nodes = preorder(root);
  return {
    number,
    edited,
    studied,
    tree: toTree(record, nodes),
    progress: nodes.flatMap(({ review, drilled }, node) =>
      review || drilled ? [{ node, review, drilled }] : [],
    ),
    match: match && {
      ...match,
      start: nodes.indexOf(match.start),
      latest: nodes.indexOf(match.latest),
    },
  };
}

export function fromStored(stored: StoredStudy, data: Source["data"] | undefined): Study {
  const { source, records, ...rest } = stored;
  if (source && data?.length !== source.length) throw new Unreadable(false);
  return {
    ...rest,
    source: source && data !== undefined ? { ...source, data } : undefined,
    records: new Map(records.map((record) => [record.number, fromStoredRecord(record)])),
  };
}

function fromStoredRecord({ tree, progress, match, edited, studied }: StoredRecord): GameRecord {
  const record = { ...fromTree(tree), edited, studied };
  const nodes = preorder(record.root);
  const at = (index: number): MoveNode => nodes[index] ?? record.root;
  for (const { node, ...found } of progress) Object.assign(at(node), found);
  record.match = match && { ...match, start: at(match.start), latest: at(match.latest) };
  return record;
}
