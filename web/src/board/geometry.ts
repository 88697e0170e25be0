// Where each point of a board is drawn.

/** How the board is turned: quarter turns clockwise, after any mirroring from left to right. */
export interface Orientation {
  turns: number;
  mirrored: boolean;
}

export const UPRIGHT: Orientation = { turns: 0, mirrored: false };

export const ORIENTATIONS: Orientation[] = [false, true].flatMap((mirrored) =>
  [0, 1, 2, 3].map((turns) => ({ turns, mirrored })),
);

/** The names of the points, in rows from the top left of the screen. */
export function pointRows(size: number, firstRowOnTop: boolean, view: Orientation): string[][] {
  const last = size - 1;
  const name = (x: number, y: number): string => {
    for (let turn = 0; turn < view.turns; turn++) [x, y] = [y, last - x];
    const column = String.fromCharCode(65 + (view.mirrored ? last - x : x));
    return `${column}${firstRowOnTop ? y + 1 : size - y}`;
  };
  return Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => name(x, y)));
}

/** The letter or number that the points of a row or column on the screen share. */
export function sharedCoordinate([first = "", second = ""]: (string | undefined)[]): string {
  return first[0] === second[0] ? first.slice(0, 1) : first.slice(1);
}

/** The orientation that shows the present picture mirrored from left to right. */
export function mirror({ turns, mirrored }: Orientation): Orientation {
  return { turns: (4 - turns) % 4, mirrored: !mirrored };
}

export function turn({ turns, mirrored }: Orientation): Orientation {
  return { turns: (turns + 1) % 4, mirrored };
}
