// The engine's answers, in words.

import type { Colour, Header, PositionAnswer, Score } from "flipfive";
import { sideName } from "../board/cell-state.ts";
import { gameInfo, lookOf, opponent } from "./engine.ts";

export function side(game: string, colour: Colour): string {
  return sideName(lookOf(game), colour);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function percent(rate: number): string {
  return `${Math.round(rate * 100)}%`;
}

export function signed(value: number, decimals = 0): string {
  const digits = Math.abs(value).toFixed(decimals);
  return Number(digits) === 0 ? digits : `${value < 0 ? "−" : "+"}${digits}`;
}

/** Only an estimate of discs has a decimal, so that a whole number is a proven one. */
export function scoreText({ discs, points, mate, exact }: Score): string {
  if (mate !== undefined) return `${mate < 0 ? "−" : "+"}M${Math.abs(mate)}`;
  return discs === undefined ? signed(points ?? 0) : signed(discs, exact ? 0 : 1);
}

export function resultText({ game, winner, foul, result }: PositionAnswer): string {
  if (!winner) return "Draw";
  const wins = `${side(game, winner)} wins`;
  if (foul) return `${wins}: ${side(game, opponent(winner))}'s ${foul} is forbidden`;
  return gameInfo(game).counts_discs ? `${wins} by ${result?.slice(2) ?? ""}` : wins;
}

export function lossUnit(game: string): string {
  return gameInfo(game).counts_discs ? "disc" : "percentage point";
}

export function lossText(game: string, loss: number): string {
  return counted(Number(loss.toFixed(1)), lossUnit(game));
}

export function players(header: Pick<Header, "black" | "white"> | undefined): string | undefined {
  if (!header?.black && !header?.white) return undefined;
  return `${header.black || "?"} – ${header.white || "?"}`;
}

/** A record's result, in which SGF writes a draw as 0. */
export function resultName(result: string | null | undefined): string {
  return result === "0" ? "Draw" : (result ?? "");
}
