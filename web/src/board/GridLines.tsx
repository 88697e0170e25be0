import type { JSX } from "preact";
import type { Look } from "./cell-state.ts";

/** The lines of the board, which run through the points on wood and between them otherwise. */
export function GridLines({ size, look }: { size: number; look: Look }): JSX.Element {
  const inset = look === "wood" ? 0.5 : 0;
  const all = Array.from({ length: look === "wood" ? size : size + 1 }, (_, at) => at + inset);
  const lines = look === "paper" ? all.slice(1, -1) : all;
  const path = lines.map((at) => `M${inset} ${at}H${size - inset}M${at} ${inset}V${size - inset}`);
  return (
    <svg class="grid-lines" viewBox={`0 0 ${size} ${size}`} aria-hidden="true">
      <path d={path.join("")} />
      {starPoints(size, look).map(([x, y]) => (
        <circle key={`${x} ${y}`} cx={x} cy={y} r={look === "wood" ? 0.1 : 0.06} />
      ))}
    </svg>
  );
}

function starPoints(size: number, look: Look): [number, number][] {
  const corners = (near: number): [number, number][] =>
    [near, size - near].flatMap((x) => [near, size - near].map((y): [number, number] => [x, y]));
  if (look !== "wood") return size >= 6 ? corners(2) : [];
  const centre: [number, number][] = size % 2 ? [[size / 2, size / 2]] : [];
  return size >= 11 ? [...corners(3.5), ...centre] : centre;
}
