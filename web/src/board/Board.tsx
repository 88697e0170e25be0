// The board. It knows no rules: it draws what it is given, and says which point was picked.

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { classes } from "../ui/classes.ts";
import "./board.css";
import { Cell } from "./Cell.tsx";
import { type Cells, describe, type Look, type StoneColour } from "./cell-state.ts";
import { type Orientation, pointRows, sharedCoordinate } from "./geometry.ts";
import { GridLines } from "./GridLines.tsx";
import "./marks.css";

interface Props {
  size: number;
  look: Look;
  firstRowOnTop: boolean;
  orientation: Orientation;
  cells: Cells;
  /** The points that can be picked, and the stone that the pointer shows over them. */
  playable: ReadonlySet<string>;
  pointerStone: StoneColour | undefined;
  /** A finger's first tap only aims. */
  tapTwice: boolean;
  onPick: (point: string) => void;
}

const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function Board(props: Props): JSX.Element {
  const { size, look, firstRowOnTop, orientation, cells, playable, onPick } = props;
  const rows = useMemo(
    () => pointRows(size, firstRowOnTop, orientation),
    [size, firstRowOnTop, orientation],
  );
  const [[cursorX, cursorY], setCursor] = useState<[number, number]>([size >> 1, size >> 1]);
  const [aimed, setAimed] = useState<string>();
  const isTouch = useRef(false);
  const cursor = rows[cursorY]?.[cursorX];

  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    const clamp = (at: number): number => Math.max(0, Math.min(size - 1, at));
    if (step) setCursor(([x, y]) => [clamp(x + step[0]), clamp(y + step[1])]);
    else if (cursor && (event.key === "Enter" || event.key === " ")) onPick(cursor);
    else return;
    event.preventDefault();
  }

  function onClick(point: string): void {
    const onlyAims = props.tapTwice && isTouch.current && aimed !== point && playable.has(point);
    setAimed(onlyAims ? point : undefined);
    if (!onlyAims) onPick(point);
  }

  // A click leaves the board without the focus, so that the arrow keys still step through the game.
  function onMouseDown(event: MouseEvent): void {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  return (
    <div class={classes("board", look)} style={{ "--size": size }}>
      <div class="coordinates down" aria-hidden="true">
        {rows.map((row, y) => (
          <span key={y}>{sharedCoordinate(row)}</span>
        ))}
      </div>
      <div class="coordinates across" aria-hidden="true">
        {rows.map((_, x) => (
          <span key={x}>{sharedCoordinate([rows[0]?.[x], rows[1]?.[x]])}</span>
        ))}
      </div>
      <GridLines size={size} look={look} />
      <div
        id="board"
        class={classes("points", props.pointerStone && `places-${props.pointerStone}`)}
        role="grid"
        aria-label="Board"
        aria-activedescendant={cursor && `point-${cursor}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onMouseDown={onMouseDown}
        onPointerDown={(event) => (isTouch.current = event.pointerType === "touch")}
      >
        {rows.map((row, y) => (
          <div key={y} role="row">
            {row.map((point) => {
              const cell = cells.get(point);
              const colour = cell?.stone ?? cell?.ghost;
              return (
                <div
                  key={point}
                  id={`point-${point}`}
                  role="gridcell"
                  aria-label={cell ? describe(point, cell, look) : point}
                  class={classes(
                    "point",
                    colour && `on-${colour}`,
                    playable.has(point) && "playable",
                    point === cursor && "cursor",
                    point === aimed && playable.has(point) && "aimed",
                  )}
                  onClick={() => onClick(point)}
                >
                  {cell && <Cell cell={cell} />}
                </div>
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}
