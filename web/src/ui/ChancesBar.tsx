import type { Colour } from "flipfive";
import type { JSX } from "preact";
import type { Chances } from "../engine/chances.ts";
import { side } from "../engine/phrases.ts";
import { ShareBar } from "./ShareBar.tsx";

/** A share of less than this many percent has no room for its name. */
const NAMED = 24;

export function ChancesBar(props: { game: string; mover: Colour; chances: Chances }): JSX.Element {
  const { game, mover } = props;
  const { win, draw, loss } = props.chances;
  const shares = (
    [
      ["black", side(game, "black"), mover === "black" ? win : loss],
      ["draw", "Draw", draw],
      ["white", side(game, "white"), mover === "white" ? win : loss],
    ] as const
  ).flatMap(([part, name, share]) => {
    if (share === undefined) return [];
    const named = `${name} ${share}%`;
    return [{ part, rate: share / 100, named, text: share < NAMED ? `${share}%` : named }];
  });
  const label = `Chances: ${shares.map(({ named }) => named).join(", ")}`;
  return <ShareBar shares={shares} label={label} />;
}
