import { mark } from "../board/cell-state.ts";
import type { Scene } from "../study/scene.ts";
import { cursor } from "../study/state.ts";
import { treeScene } from "../study/tree-scene.ts";
import { betterMove } from "./review.ts";

/** The tree, with a ring on the move that was better than a mistake. */
export function reviewScene(): Scene {
  const scene = treeScene();
  if (betterMove.value && cursor.value.review?.mark) {
    mark(scene.cells, betterMove.value, { hint: true });
  }
  return scene;
}
