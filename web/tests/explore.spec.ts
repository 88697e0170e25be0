import { expect, test } from "./board-page.ts";

// The third game is the first one's mirror image.
const COLLECTION = `
(;GM[2]PB[Ann]PW[Bo]RE[B+R];B[fe];W[df];B[cc])
(;GM[2]PB[Cy]PW[Ann]RE[W+R];B[fe];W[ff])
(;GM[2]PB[Zoë]PW[Bo]RE[W+R];B[ef];W[fd];B[cc])`;

test("explores a collection by position and player, and opens a game", async ({ board, page }) => {
  await board.visit();
  await board.press("Explore");
  await board.chooseFile("Open a collection", "club.sgf", COLLECTION);
  const rows = page.getByRole("table", { name: "Next moves" }).getByRole("row");
  await expect(rows).toHaveCount(2);
  await board.play("F5");
  await expect(rows).toHaveCount(3);
  await expect(rows.nth(1)).toHaveAccessibleName(/^D6.* 2 Black 1, draws 0, White 1$/);

  await board.reload();
  await board.press("Filter");
  await board.field("Player").fill("zoe");
  await expect(rows).toHaveCount(2);
  await board.press(/Zoë – Bo/);
  await expect(board.moves).toHaveCount(3);
  await expect(board.button("1 E6")).toHaveAttribute("aria-current", "true");
  // The board is turned, so that E6 is drawn where F5 was.
  await expect(page.getByRole("gridcell").nth(4 * 8 + 5)).toHaveAccessibleName(/^E6/);
});
