// Setting up a position.

import { signal } from "@preact/signals";
import type { Colour } from "flipfive";
import { pointRows, UPRIGHT } from "../board/geometry.ts";
import { opponent } from "../engine/engine.ts";
import { positionOf } from "../engine/position.ts";
import { addGame } from "../files/replace.ts";
import { newRecord } from "../study/record.ts";
import { type Scene, stoneCells } from "../study/scene.ts";
import { type Draft, draft, position } from "../study/state.ts";

/** What a click puts on a point. With `cycle` a point turns black, white and empty in turn. */
export const brush = signal<Colour | "empty" | "cycle">("cycle");

export function startSetUp(): void {
  const { game, size, stones, side } = position.peek().state;
  draft.value = { game, size, ...stones, side };
}

export function changeDraft(change: Partial<Draft>): void {
  const old = draft.peek();
  draft.value = old && { ...old, ...change };
}

export function usualStart({ game, size }: Draft): Partial<Draft> {
  const { stones, side } = positionOf({ game, size, moves: [] }).state;
  return { ...stones, side };
}

export async function finishSetUp({ game, size, ...setup }: Draft): Promise<void> {
  // The engine refuses here what it could not play from.
  positionOf({ game, size, setup, moves: [] });
  const made = newRecord({ game, size }, setup);
  made.edited = true;
  if (await addGame(made, "analyse")) draft.value = undefined;
}

export function setUpScene(shown: Draft): Scene {
  const cells = stoneCells(shown);
  const tool = brush.value;
  const pick = (point: string): void => {
    const old = cells.get(point)?.stone;
    const cycled = old === "white" ? "empty" : opponent(old ?? "white");
    const stone = tool === "cycle" ? cycled : tool === old ? "empty" : tool;
    const points = (colour: Colour): string[] => [
      ...shown[colour].filter((other) => other !== point),
      ...(stone === colour ? [point] : []),
    ];
    changeDraft({ black: points("black"), white: points("white") });
  };
  return {
    cells,
    playable: new Set(pointRows(shown.size, true, UPRIGHT).flat()),
    pointerStone: tool === "white" ? "white" : tool === "empty" ? undefined : "black",
    pick,
  };
}
