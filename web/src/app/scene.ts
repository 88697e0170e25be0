// What is on the board, which depends on what the user is doing.

import { computed } from "@preact/signals";
import { analyseScene } from "../analyse/analyse-scene.ts";
import { exploreScene } from "../explore/explore-scene.ts";
import { playScene } from "../play/play-scene.ts";
import { drillScene } from "../practise/drill.ts";
import { drill } from "../practise/practice.ts";
import { problemScene } from "../practise/problem-scene.ts";
import { problem } from "../practise/problem.ts";
import { reviewScene } from "../review/review-scene.ts";
import { setUpScene } from "../setup/draft.ts";
import { positionScene, type Scene } from "../study/scene.ts";
import { draft, mode, position } from "../study/state.ts";
import { inform } from "../ui/notices.ts";

export const scene = computed((): Scene => {
  if (draft.value) return setUpScene(draft.value);
  if (problem.value) return problemScene(problem.value);
  if (drill.value) return drillScene(drill.value);
  switch (mode.value) {
    case "play":
      return playScene();
    case "analyse":
      return analyseScene();
    case "practise":
      return positionScene(position.value);
    case "explore":
      return exploreScene();
    case "review":
      return reviewScene();
  }
});

/** Whether the user may step through the game, which would give a practice's answers away. */
export const canNavigate = computed(
  () => !draft.value && !drill.value && !(problem.value && mode.value === "practise"),
);

/** Acts on a point, and says whether that was possible. */
export function pick(point: string): boolean {
  const { playable, cells, pick: act } = scene.peek();
  if (playable.has(point)) act(point);
  else if (cells.get(point)?.forbidden) inform(`${point} is forbidden to Black.`);
  else return false;
  return true;
}
