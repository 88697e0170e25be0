import { expect, test } from "./board-page.ts";
import { THREE_GAMES } from "./records.ts";

test("reviews a pasted game, and lets the user try the mistake again", async ({ board, page }) => {
  await board.visit();
  await board.press("Open");
  await page.getByText("If the file does not say").click();
  await board.choose("Game", /^Tic/);
  // After the centre, only a corner holds the draw.
  await board.field("Moves or a record").fill("b2b1a1c3a3a2c1");
  await board.press("Open the text");
  await board.expectMoves("B2 B1 A1 C3 A3 A2 C1");
  await board.press("Review", "Start the review");
  await expect(board.button("The game was lost at move 2")).toBeVisible();
  await expect(board.button("2 B1 blunder")).toBeVisible();

  await board.reload();
  const graph = page.getByRole("slider");
  const { width = 0 } = (await graph.boundingBox()) ?? {};
  await graph.click({ position: { x: (width * 4) / 7, y: 20 } });
  await expect(graph).toHaveAttribute("aria-valuenow", "4");
  await page.keyboard.press("n");
  await expect(board.status("Verdict")).toContainText("B1?? is a blunder");

  await expect(board.points("hint")).toHaveCount(0);

  await board.press("Try it again");
  await board.play("A2");
  await expect(board.status("Problem")).toContainText("A2 is not it");
  await board.press("Try again");
  await board.play("C3");
  await expect(board.status("Problem")).toContainText("Solved");
  await board.press("Back to the review");
  await board.expectMoves("B2 B1 A1 C3 A3 A2 C1");
  await board.press("Better move");
  await expect(board.points("hint")).toHaveAccessibleName(/^[AC][13]/);
  await board.press("Add its line");
  await expect(board.moves).toHaveCount(15);
});

test("gives the chance of a draw after a reviewed move", async ({ board, page }) => {
  await board.visit("#v=1&game=gomoku&size=6&moves=c3d4c4c2d3b3");
  await board.press("Review", "Start the review");
  await expect(page.getByRole("img", { name: /^Chances.*Draw (9\d|100)%/ })).toBeVisible();
});

test("shows a review's progress, and keeps what it has when stopped", async ({
  board,
  page,
  isMobile,
}) => {
  await board.visit();
  await board.paste("f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6c1");
  await expect(board.moves).toHaveCount(17);
  await board.press("Review");
  await board.choose("Effort", "Deep");
  await board.press("Start the review");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^[1-9]/);
  await board.press("Stop");
  await expect(board.region("Review")).toContainText(/\d+ of 17 moves judged/);
  await expect(board.status("Verdict")).toContainText("17. C1");
  if (!isMobile) await expect(board.button(/^17 C1/)).toBeInViewport();
});

test("opens a dropped file, and picks one of its games", async ({ board, page }) => {
  await board.visit();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "club.sgf"));
    return transfer;
  }, THREE_GAMES);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await board.expectMoves("F5 D6");
  await board.press(/Cy – Di/);
  await board.expectMoves("F5 F6");
  await board.press(/Cannot be read/);
  await expect(board.alert).toContainText("flips no disc");
  await board.reload();
  await board.expectMoves("F5 F6");
});
