import { mark } from "../board/cell-state.ts";
import { drawMarks, positionScene, type Scene } from "../study/scene.ts";
import { start } from "../ui/notices.ts";
import { answer, type Problem } from "./problem.ts";

const BADGES = {
  wrong: { text: "✕", spoken: "wrong", tone: "bad" },
  solved: { text: "✓", spoken: "right", tone: "good" },
} as const;

export function problemScene(now: Problem): Scene {
  const { shown, stage, move, hint, notes } = now;
  const pick = (point: string): void => start(answer(now, point));
  const scene = positionScene(shown, stage === "asking" ? pick : undefined);
  if (notes && shown === now.start) drawMarks(scene.cells, notes);
  if (hint) mark(scene.cells, hint, { hint: true });
  if (move && (stage === "wrong" || stage === "solved")) {
    mark(scene.cells, move, { badge: BADGES[stage] });
  }
  return scene;
}
