import { mark } from "../board/cell-state.ts";
import { counted } from "../engine/phrases.ts";
import { PASS } from "../engine/position.ts";
import type { Scene } from "../study/scene.ts";
import { treeScene } from "../study/tree-scene.ts";
import { found } from "./search.ts";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 0 });

/** The tree, with the number of games on each move that the collection has. */
export function exploreScene(): Scene {
  const scene = treeScene();
  for (const { move, games } of found.value?.answer?.moves ?? []) {
    const value = { text: COMPACT.format(games), spoken: counted(games, "game"), best: false };
    if (move !== PASS) mark(scene.cells, move, { value });
  }
  return scene;
}
