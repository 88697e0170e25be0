import { playLine } from "./edits.ts";
import { drawNode, positionScene, type Scene } from "./scene.ts";
import { current, position } from "./state.ts";

/** The node shown, where both sides may move. */
export function treeScene(): Scene {
  const scene = positionScene(position.value, (point) => playLine([point]));
  drawNode(scene.cells, current.value.node);
  return scene;
}
