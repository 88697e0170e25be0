import { expect, test } from "./board-page.ts";

const REVERSI = /Reversi|Othello/;

test("plays the engine, with a hint, undo and a rematch", async ({ board }) => {
  await board.visit();
  await board.play("H8");
  await expect(board.moves).toHaveCount(2);
  await expect(board.status("Turn")).toContainText("Your turn");

  await board.press("Hint");
  await board.points("hint").click();
  await expect(board.moves).toHaveCount(4);
  await board.press("Undo");
  await expect(board.moves).toHaveCount(2);

  await board.reload();
  await expect(board.moves).toHaveCount(2);
  await board.press("Rematch");
  await expect(board.status("Turn")).toContainText("Your turnYou have White");
  await expect(board.moves).toHaveCount(1);
  await expect(board.region("Games")).toContainText("2 games");
});

test("shows Reversi's legal moves and passes", async ({ board }) => {
  await board.visit();
  await board.newGame({ Game: REVERSI }, "A friend");
  await expect(board.points("legal")).toHaveCount(4);
  await board.play("A1 D3 C3 B3 B2 F5 A3 A1 C1");
  await board.expectMoves("D3 C3 B3 B2 F5 A3 A1 C1");
  await expect(board.status("Position")).toContainText("Black passes. White to move");
  await board.play("E3");
  await expect(board.points("E3, White")).toBeVisible();
});

test("shows and refuses renju's forbidden points, and ends at a five", async ({ board }) => {
  await board.visit();
  await board.newGame({ Game: "Renju" }, "A friend");
  await board.play("H8 A1 I8 A2 J9 A3 J10 A4");
  await board.points("J8, forbidden").click();
  await expect(board.region("Messages")).toContainText("J8 is forbidden");
  await board.play("O15 A5");
  await expect(board.status("Turn")).toContainText("White wins");
  await expect(board.points("winning line")).toHaveCount(5);
});

test("referees an opening rule, with its swaps and offers", async ({ board }) => {
  await board.visit();
  await board.newGame({ Game: "Renju", "Opening rule": /^soos/i }, "A friend");
  await board.play("A1 H8 H9 H10");
  await board.press("Swap colours");
  await board.play("H11");
  await board.press("2", "Keep colours");
  // I8 is the mirror image of G8.
  await board.play("G8 I8");
  await expect(board.points("offered")).toHaveCount(1);
  await board.play("G9");
  await board.press("Offer these");
  await board.reload();
  await board.play("A1 G9");
  await board.expectMoves("H8 H9 H10 H11 G9");
  await board.press("Undo");
  await expect(board.points("offered")).toHaveCount(2);
  await board.play("G8");
  await board.press("Save");
  expect(String(await board.download("Save"))).toContain(
    "swap place H11 declare 2 keep offer G8 G9 choose G8",
  );
});

test("the engine takes its part in an opening rule", async ({ board }) => {
  await board.visit();
  await board.newGame({ Game: "Standard", "Opening rule": "swap2" }, "Second");
  await expect(board.moves).toHaveCount(3);
  await board.press("Swap colours");
  await expect(board.moves).toHaveCount(4);
  await expect(board.status("Turn")).toContainText("Your turnYou have Black");

  await board.newGame({ Game: "Renju", "Opening rule": /^yamaguchi/i }, "Second");
  await board.button("Discard").click();
  await expect(board.status("Turn")).toContainText(/flipfive declared \d+ fifth move/);
});

test("the engine opens every game at its extreme sizes @once", async ({ board }) => {
  await board.visit();
  const variants = [
    [REVERSI, 4],
    [REVERSI, 10],
    ["Caro", 22],
    ["Renju", 5],
    ["Tic", 3],
  ] as const;
  for (const [index, [Game, size]] of variants.entries()) {
    await board.press("New");
    await board.choose("Game", Game);
    await board.choose("Size", new RegExp(`^${size}×`));
    await board.page.getByRole("group", { name: "You play" }).getByRole("radio").last().check();
    await board.press("Start");
    if (index > 0) await board.button("Discard").click();
    await expect(board.page.getByRole("gridcell")).toHaveCount(size * size);
    await expect(board.moves).toHaveCount(1);
  }
});
