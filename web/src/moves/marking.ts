// Putting labels and shapes on the board.

import { signal } from "@preact/signals";
import { type CellState } from "../board/cell-state.ts";
import { pointRows, UPRIGHT } from "../board/geometry.ts";
import { annotate } from "../study/edits.ts";
import type { Scene } from "../study/scene.ts";
import { cursor, record } from "../study/state.ts";

export type Tool = "move" | "label" | NonNullable<CellState["shape"]>;

/** What a click on the board does in analysis. */
export const tool = signal<Tool>("move");

/** The text of the next label. With none, labels are letters in order. */
export const labelText = signal("");

function toggleMark(point: string, chosen: Exclude<Tool, "move">): void {
  const { labels = [], marks = [] } = cursor.peek().content;
  const isElsewhere = (mark: { point: string }): boolean => mark.point !== point;
  const otherLabels = labels.filter(isElsewhere);
  const otherMarks = marks.filter(isElsewhere);
  if (chosen === "label" && otherLabels.length === labels.length) {
    const letters = Array.from({ length: 26 }, (_, index) => String.fromCharCode(65 + index));
    const unused = letters.find((letter) => labels.every(({ text }) => text !== letter));
    otherLabels.push({ point, text: labelText.peek().trim() || (unused ?? "?") });
  } else if (chosen !== "label" && !marks.some((it) => it.point === point && it.shape === chosen)) {
    otherMarks.push({ point, shape: chosen });
  }
  annotate({ labels: otherLabels, marks: otherMarks });
}

/** The scene with clicks that mark points, if a tool for that is chosen. */
export function markingScene(scene: Scene): Scene {
  const chosen = tool.value;
  if (chosen === "move") return scene;
  return {
    ...scene,
    playable: new Set(pointRows(record.value.facts.size, true, UPRIGHT).flat()),
    pointerStone: undefined,
    pick: (point) => toggleMark(point, chosen),
  };
}
