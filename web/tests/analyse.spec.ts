import { expect, test } from "./board-page.ts";
import { OPEN_THREE } from "./records.ts";

test.use({ analyses: true });

test("gives ten lines, with values on the board and the chances", async ({ board, page }) => {
  await board.visitPosition("renju", "h8h9j10g8");
  await board.press("Engine options");
  await board.choose("Number of lines", /^10$/);
  const lines = page.getByRole("list", { name: "Best lines" }).getByRole("listitem");
  await expect(lines).toHaveCount(10);
  await expect(board.points("value")).toHaveCount(10);
  await expect(
    page.getByRole("img", { name: /^Chances: Black \d+%, Draw \d+%, White \d+%$/ }),
  ).toBeVisible();
  await lines.first().getByRole("button").first().click();
  await expect(board.moves).toHaveCount(5);
});

test("tells a dead draw from a win", async ({ board, page }) => {
  const chances = page.getByRole("img", { name: /^Chances/ });
  const best = page.getByRole("list", { name: "Best lines" }).getByRole("listitem").first();
  // Nobody can force five in a row on so small a board.
  await board.visit("#v=1&game=gomoku&size=6&moves=c3d4c4c2d3b3");
  await expect(chances).toHaveAccessibleName(/^Chances: Black \d%, Draw (9\d|100)%, White \d%$/);
  await expect(best).toContainText(/win \d% draw (9\d|100)%/);

  await board.visitPosition("renju", OPEN_THREE);
  await expect(chances).toHaveAccessibleName("Chances: Black 100%, Draw 0%, White 0%");
  await expect(best).toContainText("win 100% draw 0%");
});

test("values Reversi's squares, and never those of another position", async ({ board, page }) => {
  await board.visitPosition("reversi", "f5d6c3d3");
  await expect(board.points("value").first()).toBeVisible();
  const strays = await page.evaluate(async () => {
    const found: string[] = [];
    for (let step = 0; step < 40; step++) {
      const key = step % 8 < 4 ? "ArrowLeft" : "ArrowRight";
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve, step % 3 ? 0 : 40));
      const stray = document.querySelector("[aria-label*=value]:not([aria-label*=legal])");
      if (stray) found.push(stray.id);
    }
    return found;
  });
  expect(strays).toEqual([]);
  await board.press("First move");
  await expect(board.points("value")).toHaveCount(4);
});

test("turns the board, and sets up a position", async ({ board, page }) => {
  await board.visitPosition("tictactoe", "");
  const topLeft = page.getByRole("gridcell").first();
  await expect(topLeft).toHaveAccessibleName(/^A3/);
  await board.press("Turn the board");
  await expect(topLeft).toHaveAccessibleName(/^A1/);
  await board.press("Mirror the board");
  await expect(topLeft).toHaveAccessibleName(/^A3/);

  await board.press("Set up");
  await board.play("A1 B1 A2 A2 B2 B2");
  await page.getByRole("group", { name: "Side to move" }).getByLabel("O").check();
  await board.reload();
  await board.paste("f5d6");
  await expect(board.alert).toContainText("Finish or cancel the set-up first");
  await board.press("Dismiss", "Use this position");
  await expect(board.points("best")).toHaveAccessibleName(/^C2/);
  await board.play("C2");
  await expect(board.status("Position")).toContainText("O wins");
});

test("solves a forced win, and steps through the proof", async ({ board }) => {
  await board.visitPosition("renju", OPEN_THREE);
  await board.press("Solve", "Start solving");
  await expect(board.status("Solution")).toContainText("Black has a VCT");
  await board.press("Step through the proof", "Last move");
  await expect(board.points("winning line")).toHaveCount(5);
});

test("solves an ending, and can stop a hopeless solve", async ({ board }) => {
  // Perfect play on 4x4 is a win for White by 11 discs to 3, and the two empty squares.
  await board.visit("#v=1&game=reversi&size=4");
  await board.press("Solve", "Start solving");
  await expect(board.status("Solution")).toContainText("With perfect play, White wins by 10");
  await board.press("Step through the proof", "Last move");
  await expect(board.status("Position")).toContainText("White wins by 10");

  await board.newGame({ Size: "8×8" }, "None, to study");
  await board.press("Discard", "Start solving", "Stop solving");
  await expect(board.status("Solution")).toContainText("Stopped before a proof");
});
