import { Engine } from "flipfive";
import { expect, test } from "./board-page.ts";
import { REPERTOIRE } from "./records.ts";

test("drills a tree, and says when the user leaves it", async ({ board }) => {
  await board.visit();
  await board.open("lines.sgf", REPERTOIRE);
  await board.press("Practise", "Drill as Black");
  const drill = board.status("Drill");
  const playLine = async (): Promise<void> => {
    await board.play("H8");
    await expect(board.points("White, move 2")).toBeVisible();
    await board.play("J10");
    if ((await board.points("I9, White").count()) > 0) {
      await expect(board.points("G9, White")).toBeVisible();
      await board.play("F9");
    }
  };
  await board.play("A1");
  await expect(drill).toContainText("A1 leaves your lines");
  await board.press("Show the move");
  await expect(board.points("hint")).toHaveAccessibleName(/^H8/);

  await board.press("Next line");
  await playLine();
  await expect(board.region("Practise")).toContainText("1 of 2 lines done");
  await board.reload();
  await board.press("Next line");
  await playLine();
  await expect(drill).toContainText("All lines done");
  await expect(board.region("Study")).not.toContainText("Not saved to a file");
});

const EXERCISES = `
(;GM[4]SZ[15]RU[renju]AB[hh][ih][jh]AW[lh][ao][am]PL[B]C[Black to play.]
  (;B[gh]TE[1]C[An open four.])(;B[kh]BM[1]C[Played in the game.]))
(;GM[4]SZ[15]RU[renju]AB[aa][ac][ae][ag]AW[hh][ih][jh][kh]PL[W];W[gh]TE[1])`;

test("works through exercises, with the engine defending", async ({ board }) => {
  await board.visit();
  await board.open("exercises.sgf", EXERCISES);
  const problem = board.status("Problem");
  await expect(problem).toContainText("Find the best move for BlackBlack to play.");
  await expect(board.points("next move")).toHaveCount(0);
  await board.play("K8");
  await expect(problem).toContainText(/K8 is not it.*Played in the game/);
  await board.press("Try again");
  await board.play("G8");
  await expect(problem).toContainText("G8 is right. Go on");
  await board.play((await board.points("F8, White").count()) > 0 ? "K8" : "F8");
  await expect(problem).toContainText("SolvedBlack wins");

  await board.press("Next problem");
  await expect(problem).toContainText("for White");
  await board.reload();
  await board.open("lines.sgf", REPERTOIRE);
  await board.open("exercises.sgf", EXERCISES);
  await expect(board.region("Practise")).toContainText("Problem 2 of 2 · 1 solved");
  await board.press("Show the answer");
  await expect(problem).toContainText("The answer is G8");
});

test("the exercises that the engine writes open in practice @once", async ({ board }) => {
  const engine = await Engine.create();
  // Bo has to block at B1, and does not.
  const { games } = await engine.read("(;GM[4]SZ[3]PB[Ann]PW[Bo];B[bb];W[aa];B[ba];W[ca])");
  const records = games.flatMap(({ record }) => record ?? []);
  const { exercises } = await engine.coach(records, { player: "Bo", exercises: true });
  const { data } = await engine.write(exercises.map(({ record }) => record));
  engine.close();

  await board.visit();
  await board.open("exercises.sgf", Buffer.from(data));
  await expect(board.status("Problem")).toContainText("Find the best move for O");
  await board.play("B1");
  await expect(board.status("Problem")).toContainText("B1 is right");
});
