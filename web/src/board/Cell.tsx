import type { JSX } from "preact";
import { classes } from "../ui/classes.ts";
import type { CellState } from "./cell-state.ts";

const SHAPES = {
  circle: "M5 2.4a2.6 2.6 0 1 0 .001 0",
  cross: "M2.9 2.9l4.2 4.2m0-4.2L2.9 7.1",
  square: "M2.7 2.7h4.6v4.6H2.7z",
  triangle: "M5 2l2.7 4.7H2.3z",
};

/** What stands on one point. */
export function Cell({ cell }: { cell: CellState }): JSX.Element {
  const { stone, ghost, value, label, shape, badge } = cell;
  const text = label ?? (shape ? undefined : cell.number);
  const isBare = text === undefined && !shape && !value;
  return (
    <>
      {stone && <i key="stone" class={classes("stone", stone, cell.winning && "winning")} />}
      {ghost && !stone && <i class={classes("stone ghost", ghost)} />}
      {cell.last && <i class={isBare ? "last" : "last-ring"} />}
      {cell.legal && isBare && !cell.next && !ghost && <i class="legal" />}
      {cell.next && <i class={classes("next", cell.next, !isBare && "behind")} />}
      {cell.forbidden && <Shape path={SHAPES.cross} name="forbidden" />}
      {cell.offered && <i class="offered" />}
      {shape && <Shape path={SHAPES[shape]} name="shape" />}
      {text !== undefined && !value && <b class={label ? "label" : "number"}>{text}</b>}
      {value && <b class={classes("value", value.best && "best")}>{value.text}</b>}
      {cell.hint && <i class="hint" />}
      {badge && <b class={classes("badge", badge.tone)}>{badge.text}</b>}
    </>
  );
}

function Shape({ path, name }: { path: string; name: string }): JSX.Element {
  return (
    <svg class={name} viewBox="0 0 10 10" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}
