import type { NextStep } from "flipfive";
import { mark } from "../board/cell-state.ts";
import { engine } from "../engine/engine.ts";
import { playLine } from "../study/edits.ts";
import { positionScene, type Scene } from "../study/scene.ts";
import { cursor, position } from "../study/state.ts";
import { pointsOf } from "./actions.ts";
import { take } from "./match.ts";
import { offering, toggleOffer } from "./offer.ts";
import { hint } from "./opponent.ts";
import { type Turn, turn } from "./turn.ts";

export function playScene(): Scene {
  const now = turn.value;
  if (!now) return positionScene(position.value, (point) => playLine([point]));
  if (cursor.value !== now.latest) return positionScene(position.value);

  const next = now.opening?.next;
  const pick = now.isEngines ? undefined : (point: string) => take(now, [], point);
  const scene = next ? openingScene(now, next) : positionScene(position.value, pick);
  const advice = hint.value;
  if (typeof advice === "object") {
    const points = [...advice.steps.flatMap(pointsOf), ...(advice.move ? [advice.move] : [])];
    for (const point of points) mark(scene.cells, point, { hint: true });
  }
  return scene;
}

function openingScene(now: Turn, next: NextStep): Scene {
  const scene = { ...positionScene(now.position), actor: now.actor };
  const offered = next.choose ?? (now.isEngines ? [] : offering.value);
  for (const point of offered) mark(scene.cells, point, { ghost: "black", offered: true });
  if (now.isEngines) return scene;

  if (next.offer) {
    const isFull = offered.length >= next.offer.count;
    const { opening_rule } = engine.requestSync("position", { ...now.fields, offering: offered });
    const open = isFull ? [] : (opening_rule?.next?.offer?.points ?? []);
    return { ...scene, playable: new Set([...open, ...offered]), pick: toggleOffer };
  }
  const { place = [], choose } = next;
  const { legal, forbidden } = now.position.state;
  if (place.length + forbidden.length < legal.length - 1) {
    for (const point of place) mark(scene.cells, point, { legal: true });
  }
  return {
    ...scene,
    playable: new Set(choose ?? place),
    pick: (point) => take(now, [choose ? { choose: point } : { place: point }]),
  };
}
