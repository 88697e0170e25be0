import { expect, test } from "./board-page.ts";
import { largeLibrary, REPERTOIRE, THREE_GAMES } from "./records.ts";

test("edits a tree, and saves it as a library that opens again", async ({ board }) => {
  await board.visit();
  await board.open("lines.sgf", REPERTOIRE);
  await board.press("2 I9", "Main line");
  await board.field("Comment").fill("Diagonal ]");
  await board.press("Put labels");
  await board.play("J10");
  await board.press("Play moves", "4 G9", "Delete from here");
  await board.expectMoves("H8 I9 H9 J10 J10");
  await board.press("Undo delete", "5 F9", "Delete from here");
  await board.play("E5");

  await board.press("Save");
  await board.choose("Format", /^lib/);
  const library = await board.download("Save");
  await board.open("again.lib", library);
  await board.expectMoves("H8 I9 H9 J10 J10 G9 E5");
  await board.press("2 I9");
  await expect(board.field("Comment")).toHaveValue("Diagonal ]");
  await expect(board.points("label A")).toHaveAccessibleName(/^J10/);
});

test("saves with the file's other games, and says what a format leaves out", async ({ board }) => {
  await board.visit();
  await board.open("club.sgf", THREE_GAMES);
  await board.press(/Cy – Di/);
  await board.expectMoves("F5 F6");
  await board.field("Comment").fill("Diagonal");

  await board.press("Save");
  await board.choose("Format", /^transcript/);
  await expect(board.alert).toContainText(/comments.*1 game that could not be read/);
  expect(String(await board.download("Save without them"))).toBe("f5d6\nf5f6\n");
  await expect(board.region("Study")).toContainText("Not saved to a file");

  await board.press("Save");
  const saved = String(await board.download("Save"));
  const [first = "", , last = ""] = THREE_GAMES.split("\n");
  expect(saved.startsWith(first) && saved.endsWith(last)).toBe(true);
  expect(saved).toContain("C[Diagonal]");
  await expect(board.region("Study")).not.toContainText("Not saved to a file");
});

test("edits, keeps and saves a library of 30,000 moves @once", async ({ board }) => {
  await board.visit();
  await board.open("large.sgf", largeLibrary());
  await board.play("H8 N14 N11 N6 N3 A8");
  expect(await board.moves.count()).toBeLessThan(400);
  await board.reload();
  await expect(board.button("6 A8")).toHaveAttribute("aria-current", "true");
  await board.press("Save");
  const saved = String(await board.download("Save"));
  expect(saved.match(/;[BW]\[/g)).toHaveLength(30_942);
});

test("a bad file or link gets the engine's message, and changes nothing", async ({ board }) => {
  await board.visitPosition("reversi", "f5");
  await board.play("D6");
  await board.press("Open");
  await board.chooseFile("Choose a file", "bad.sgf", "(;GM[2];B[fe];W[aa])");
  await expect(board.alert).toContainText(/move 2.*flips no disc/);
  await board.press("Close");
  await board.visitPosition("renju", "h8h8");
  await expect(board.alert).toContainText(/This link cannot be opened.*move 2/);
  await board.visit("#v=2&game=renju");
  await expect(board.alert.last()).toContainText("a newer version");
  await board.expectMoves("F5 D6");
});

test("text from a file stays text @once", async ({ board, page }) => {
  const text = "<img src=x id=injected><b>bold</b>";
  await board.visit();
  await board.open(
    `${text.slice(0, 23)}.sgf`,
    `(;GM[4]PB[${text}]EV[${text}];B[hh]C[${text}]LB[aa:<i>])`,
  );
  await expect(page.getByRole("group", { name: "Moves" })).toContainText(text);
  await expect(board.region("Study")).toContainText(text);
  await expect(board.point("A15")).toHaveText("<i>");
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("a file in an old encoding can be saved as shown, or read again @once", async ({ board }) => {
  const gbk = Buffer.from("(;GM[4]CA[UTF-8];B[hh]C[\xd6\xd0\xd0\xc4])", "latin1");
  await board.visit();
  await board.open("old.sgf", gbk);
  await board.press("Save");
  await expect(board.alert.last()).toContainText("characters that could not be decoded");
  expect(String(await board.download("Save without them"))).toContain("B[hh]");
  await board.press("Read it another way");
  await board.choose("Text encoding", "GBK");
  await board.press("Read the open file again with these");
  await expect(board.field("Comment")).toHaveValue("中心");
});

test("pasted moves keep the rule on the board @once", async ({ board }) => {
  await board.visitPosition("renju", "");
  await board.paste("h8h9j10");
  await board.expectMoves("H8 H9 J10");
  await expect(board.region("Study")).toContainText("Renju");
  await board.paste("f5d6c3");
  await expect(board.points("legal")).toHaveCount(4);
});
