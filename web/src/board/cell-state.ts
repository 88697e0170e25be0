// What can be drawn on one point of the board, and how it is read aloud.

export type StoneColour = "black" | "white";

/** Reversi's green cloth, the wood of five in a row, or tic-tac-toe's paper. */
export type Look = "cloth" | "wood" | "paper";

export interface CellState {
  stone?: StoneColour;
  /** A stone of a line that is only being previewed, or of a move on offer. */
  ghost?: StoneColour;
  number?: number;
  last?: boolean;
  winning?: boolean;
  legal?: boolean;
  forbidden?: boolean;
  offered?: boolean;
  hint?: boolean;
  /** The tree goes on here, in its main line or in a variation. */
  next?: "main" | "variation";
  label?: string;
  shape?: "circle" | "cross" | "square" | "triangle";
  value?: { text: string; spoken: string; best: boolean };
  /** A judgement of the stone, such as `??`. */
  badge?: { text: string; spoken: string; tone: "good" | "doubtful" | "bad" };
}

export type Cells = Map<string, CellState>;

export function mark(cells: Cells, point: string, state: CellState): void {
  cells.set(point, { ...cells.get(point), ...state });
}

export function sideName(look: Look, colour: StoneColour): string {
  if (look === "paper") return colour === "black" ? "X" : "O";
  return colour === "black" ? "Black" : "White";
}

export function describe(point: string, cell: CellState, look: Look): string {
  return [
    point,
    cell.stone && sideName(look, cell.stone),
    cell.stone && cell.number && `move ${cell.number}`,
    cell.last && "last move",
    cell.badge?.spoken,
    cell.winning && "winning line",
    cell.legal && "legal",
    cell.forbidden && "forbidden",
    cell.offered && "offered",
    cell.hint && "hint",
    cell.next && (cell.next === "main" ? "next move" : "variation"),
    cell.label && `label ${cell.label}`,
    cell.shape,
    cell.value?.spoken,
    cell.value?.best && "best",
  ]
    .filter(Boolean)
    .join(", ");
}
