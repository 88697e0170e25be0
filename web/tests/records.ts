// Games and files for the tests.

/** Black has three in a row at H8 to J8, and is to move. */
export const OPEN_THREE = "h8a1i8a3j8a5";

/** H8 H9 J10, and H8 I9 J10 G9 F9. */
export const REPERTOIRE =
  "(;GM[4]SZ[15]RU[renju];B[hh](;W[hg];B[jf]C[Kansei])(;W[ig];B[jf];W[gg];B[fg]))";

/** The first has spacing and a property that no writer would give it, and the last is illegal. */
export const THREE_GAMES = [
  "(;GM[2]PB[Ann]PW[Bo]XY[kept]  ;B[fe];W[df])",
  "(;GM[2]PB[Cy]PW[Di];B[fe];W[ff])",
  "(;GM[2]PB[Bad];B[aa])",
].join("\n");

/** A renju tree of 30,941 moves: 13 replies at each of the four turns after the first move. */
export function largeLibrary(): string {
  const branches = (depth: number): string => {
    if (depth === 4) return "";
    const row = "bejm".charAt(depth);
    const move = (column: string): string => `;${depth % 2 ? "B" : "W"}[${column}${row}]`;
    const rest = branches(depth + 1);
    return Array.from("bcdefghijklmn", (column) => `(${move(column)}${rest})`).join("");
  };
  return `(;GM[4]SZ[15]RU[renju];B[hh]${branches(0)})`;
}
