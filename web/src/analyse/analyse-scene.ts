import type { Line } from "flipfive";
import { type Cells, mark } from "../board/cell-state.ts";
import { expectedResult } from "../engine/chances.ts";
import { opponent } from "../engine/engine.ts";
import { scoreText } from "../engine/phrases.ts";
import { PASS, type Position } from "../engine/position.ts";
import { markingScene } from "../moves/marking.ts";
import { settings } from "../storage/settings.ts";
import type { Scene } from "../study/scene.ts";
import { position } from "../study/state.ts";
import { treeScene } from "../study/tree-scene.ts";
import { analysis, isStones, previewed } from "./analysis.ts";

const PREVIEWED_MOVES = 12;

export function analyseScene(): Scene {
  const shown = position.value;
  const scene = treeScene();
  const lines = analysis.value?.report?.lines ?? [];
  if (analysis.value && previewed.value?.position === shown) {
    drawLine(scene.cells, shown, previewed.value.line);
  } else if (settings.value.values) {
    drawValues(scene.cells, shown, lines);
  }
  return markingScene(scene);
}

function drawValues(cells: Cells, shown: Position, lines: Line[]): void {
  const best = lines[0] && scoreText(lines[0].score);
  for (const line of lines) {
    const { move, score } = line;
    if (move === PASS) continue;
    const full = scoreText(score);
    const { mate, points } = score;
    let text = full;
    // A small point has room for three characters.
    if (mate !== undefined) text = `${mate > 0 ? "W" : "L"}${Math.abs(mate)}`;
    else if (points !== undefined && isStones(shown)) text = String(expectedResult(line));
    const spoken = `value ${full}, ${expectedResult(line)}%`;
    mark(cells, move, { value: { text, spoken, best: full === best } });
  }
}

function drawLine(cells: Cells, { state }: Position, { pv }: Line): void {
  for (const [point, cell] of cells) cells.set(point, { ...cell, number: undefined });
  pv.slice(0, PREVIEWED_MOVES).forEach((move, index) => {
    const ghost = index % 2 === 0 ? state.side : opponent(state.side);
    if (move !== PASS) cells.set(move, { ghost, number: index + 1 });
  });
}
