import type { JSX } from "preact";
import { percent, side } from "../engine/phrases.ts";
import { REVIEW_MARKS } from "../study/judgement.ts";
import { goTo } from "../study/navigation.ts";
import { current } from "../study/state.ts";
import type { MoveNode } from "../study/tree.ts";
import { mainMoves } from "./review.ts";

/** Black's expected result, with a draw as half a win. */
function blacksChance({ review }: MoveNode): number | undefined {
  return review && (review.colour === "black" ? review.win_rate : 1 - review.win_rate);
}

/** Black's wins, the draws and White's wins along the game. The arrow keys step through it. */
export function Graph(): JSX.Element {
  const { record, node: cursor } = current.value;
  const moves = mainMoves(record);
  const left = (node: MoveNode): number => (100 * node.number) / moves.length;
  /** The middle of the band of draws, or with `edge` its top (1) or bottom (-1). */
  const top = (node: MoveNode, edge = 0): number =>
    96 - 92 * ((blacksChance(node) ?? 0.5) + (edge * (node.review?.draw_rate ?? 0)) / 2);
  const judged = moves.filter(({ review }) => review);
  const first = judged[0];
  const last = judged.at(-1);
  const from = first && first.number > 1 ? left(first) : 0;
  const to = last ? left(last) : from;
  const areaUnder = (edge: 1 | -1): string => {
    const curve = judged.map((it) => `L${left(it)} ${top(it, edge)}`).join("");
    return `M${from} ${first ? top(first, edge) : 50}${curve}V100H${from}Z`;
  };
  const chance = blacksChance(cursor);
  const black = side(record.facts.game, "black");

  function onPointer(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (event.buttons !== 1) return;
    const box = event.currentTarget.getBoundingClientRect();
    const number = Math.round(((event.clientX - box.left) / box.width) * moves.length);
    goTo(moves[Math.min(number, moves.length) - 1] ?? record.root);
  }

  return (
    <div
      class="graph"
      role="slider"
      tabIndex={0}
      aria-label={`Graph of ${black}'s chances`}
      aria-valuemin={0}
      aria-valuemax={moves.length}
      aria-valuenow={Math.min(cursor.number, moves.length)}
      aria-valuetext={`Move ${cursor.number}${chance === undefined ? "" : `, ${black} ${percent(chance)}`}`}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="whites" d={`M${from} 0H${to}V100H${from}Z`} />
        <path class="draws" d={areaUnder(1)} />
        <path class="blacks" d={areaUnder(-1)} />
        <path class="level" d="M0 50H100" />
        {moves.includes(cursor) && <path class="shown" d={`M${left(cursor)} 0V100`} />}
      </svg>
      {judged.map((node) => {
        const mark = node.review?.mark && REVIEW_MARKS[node.review.mark];
        const style = { left: `${left(node)}%`, top: `${Math.min(88, Math.max(12, top(node)))}%` };
        return (
          mark && (
            <b key={node.number} class={mark.tone} style={style} aria-hidden="true">
              {mark.text}
            </b>
          )
        );
      })}
    </div>
  );
}
