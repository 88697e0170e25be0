import { BoardPage, expect, test } from "./board-page.ts";
import { REPERTOIRE } from "./records.ts";

test("shares a position and a game as links, moves and a diagram", async ({ board, context }) => {
  await board.visit();
  await board.open("lines.sgf", REPERTOIRE);
  await board.press("4 G9", "Share");
  await expect(board.field("Moves")).toHaveValue("h8i9j10g9");
  const whole = board.field("Link to the game, with variations and comments");
  await expect(whole).toHaveValue(/sgf=/);
  expect(String(await board.download("SVG"))).toContain("Black to move");
  expect((await board.download("PNG")).toString("latin1", 1, 4)).toBe("PNG");

  const friend = new BoardPage(await context.newPage());
  await friend.page.goto(await whole.inputValue());
  await friend.expectMoves("H8 H9 I9 J10 G9 F9 J10");
  await expect(friend.button("4 G9")).toHaveAttribute("aria-current", "true");
  await friend.page.goto(await board.field("Link to this position").inputValue());
  await friend.expectMoves("H8 I9 J10 G9");
  await expect(friend.region("Study")).toContainText("Renju 15×15");
});

test("a link keeps a set-up and a pass @once", async ({ board }) => {
  const hash = "#v=1&game=reversi&size=4&black=a1a4&white=b1b4&side=black&moves=c1passc4";
  await board.visit(hash);
  await board.expectMoves("C1 C4");
  await expect(board.status("Position")).toContainText("Black wins by 16");
  await board.press("Back", "Share");
  const link = await board.field("Link to this position").inputValue();
  await board.paste(link);
  await board.expectMoves("C1");
  await expect(board.status("Position")).toContainText("White passes");
});
