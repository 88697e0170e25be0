// The engine, and what it says about its games.

import { signal } from "@preact/signals";
import { type Colour, Engine, type GameInfo } from "flipfive";
import type { Look } from "../board/cell-state.ts";

export const engine = await Engine.create();

/** A search has answered, so downloads in the background no longer hold up the first move. */
export const hasSearched = signal(false);

export interface Variant {
  game: string;
  size: number;
}

export function gameInfo(game: string): GameInfo {
  const info = engine.info.games.find(({ name }) => name === game);
  if (!info) throw new Error(`The engine has no game called ${game}.`);
  return info;
}

export function lookOf(game: string): Look {
  return ({ discs: "cloth", stones: "wood", letters: "paper" } as const)[gameInfo(game).style];
}

export function variantName({ game, size }: Variant): string {
  const { title, sizes } = gameInfo(game);
  return sizes.length > 1 ? `${title} ${size}×${size}` : title;
}

export function opponent(colour: Colour): Colour {
  return colour === "black" ? "white" : "black";
}
