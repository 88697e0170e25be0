// The chances of a win, a draw and a loss.

import type { Line } from "flipfive";

/** The mover's, in whole percent. Only five in a row estimates draws. */
export interface Chances {
  win: number;
  draw: number | undefined;
  loss: number;
}

/** Only a certainty gets 100. */
function whole(rate: number): number {
  return Math.min(rate < 1 ? 99 : 100, Math.max(0, Math.round(rate * 100)));
}

/** `win_rate` counts a draw as half a win. */
export function chancesOf({ win_rate, draw_rate }: Pick<Line, "win_rate" | "draw_rate">): Chances {
  const half = (draw_rate ?? 0) / 2;
  return {
    win: whole(win_rate - half),
    draw: typeof draw_rate === "number" ? whole(draw_rate) : undefined,
    loss: whole(1 - win_rate - half),
  };
}

export function chancesOfLine(line: Line): Chances {
  const isProvenDraw = line.score.exact === true && line.win_rate === 0.5;
  return chancesOf(isProvenDraw ? { win_rate: 0.5, draw_rate: 1 } : line);
}

/** The expected result in whole percent, with a draw as half a win. */
export function expectedResult({ win_rate }: Line): number {
  return whole(win_rate);
}
