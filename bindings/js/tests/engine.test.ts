import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import { Board, Engine, type Method, type Report, type Tree } from "flipfive";

const engine = await Engine.create();
after(() => engine.close());

const RENJU = { game: "renju", moves: "h8h9" };
const ENDLESS = { move_time: 0 };

async function readTrees(file: Uint8Array | string): Promise<Tree[]> {
  return (await engine.read(file)).games.flatMap(({ record }) => record ?? []);
}

test("an analysis gives its depths, and last the answer of the plain request", async () => {
  const limits = { lines: 3, nodes: 30_000, seed: 1 };
  const reports: Report[] = [];
  for await (const report of engine.analyse(RENJU, limits)) reports.push(report);
  const answer = await engine.request("analyse", { ...RENJU, ...limits });
  assert.ok(reports.length > 1);
  assert.equal(answer.lines.length, 3);
  assert.deepEqual(reports.at(-1)?.lines, answer.lines);
});

test("a request is about the board as it was at the call", async () => {
  const board = new Board("tictactoe", "a1 b1 a2 b2");
  const analysis = engine.analyse(board, { nodes: 1000 });
  const choice = engine.play(board, { nodes: 1000 });
  board.push("c3");
  assert.equal((await choice).move, "A3");
  for await (const { lines } of analysis) assert.equal(lines[0]?.move, "A3");
});

test("a bad request is rejected with its cause, and the next is answered", async () => {
  await assert.rejects(engine.request("fly" as Method, {}), { kind: "method" });
  await assert.rejects(engine.play(RENJU, { level: 11 }), { kind: "params", field: "level" });
  await assert.rejects(engine.play(RENJU, { nodes: NaN }), { field: "nodes" });
  await assert.rejects(engine.analyse({ game: "renju", moves: "h8h8" }).next(), { move_number: 2 });
  await assert.rejects(engine.read(new Uint8Array([0, 1, 2])), { name: "FlipfiveError" });
  assert.throws(() => engine.requestSync("play" as "info", {}), /use request/);
  assert.ok((await engine.play(RENJU, { nodes: 100 })).move);
});

test("a table of a size that cannot be had fails the creation", async () => {
  await assert.rejects(Engine.create({ hash: 0 }), /hash must be/);
  await assert.rejects(Engine.create({ hash: 5000 }), /cannot allocate/);
  (await Engine.create({ hash: 1 })).close();
});

test("files and boards do not wait for a search, and a waiting search can be aborted", async () => {
  const first = new AbortController();
  const running = engine.play(RENJU, { ...ENDLESS, signal: first.signal });
  const second = new AbortController();
  const waiting = engine.play(RENJU, { ...ENDLESS, signal: second.signal });
  assert.equal((await readTrees("f5d6c3")).length, 1);
  assert.equal(engine.requestSync("position", RENJU).side, "black");
  second.abort(new Error("not wanted"));
  await assert.rejects(waiting, /not wanted/);
  first.abort();
  await assert.rejects(running, { name: "AbortError" });
  assert.ok((await engine.play(RENJU, { nodes: 100 })).move);
});

test("a signal that has aborted already starts no search", async () => {
  const signal = AbortSignal.abort();
  await assert.rejects(engine.play(RENJU, { ...ENDLESS, signal }), { name: "AbortError" });
  assert.ok((await engine.analyse(RENJU, { ...ENDLESS, signal }).next()).done);
  assert.ok((await engine.play(RENJU, { ...ENDLESS, stop: signal })).move);
});

test("a stopped review or solve gives what it has", async () => {
  const stopping = new AbortController();
  const review = await engine.review(new Board("renju", "h8h9j10g7i9g8g9f10e11j8k9l8"), {
    move_time: 500,
    stop: stopping.signal,
    onProgress: () => stopping.abort(),
  });
  assert.equal(review.complete, false);
  assert.ok(review.moves.length > 0 && review.moves.length < 12);
  const solution = await engine.solve({ game: "reversi" }, { stop: AbortSignal.timeout(300) });
  assert.ok(solution.type === "endgame" && !solution.finished);
});

test("coaching and a table of fourth moves tell their progress", async () => {
  const told: string[] = [];
  const onProgress = (it: { done: number; total: number }): void =>
    void told.push(`${it.done}/${it.total}`);
  const records = await readTrees("(;GM[4]SZ[3]PB[Ann]PW[Bo];B[bb];W[aa];B[ba];W[ca])");
  const { exercises } = await engine.coach(records, { player: "bo", exercises: true, onProgress });
  assert.equal(exercises[0]?.answer.move, "B1");
  const board = new Board("renju", "h8h9j10g8");
  const { rows } = await engine.fourthMoves(board, { nodes: 3000, onProgress });
  assert.equal(rows[0]?.fifth_moves.length, 10);
  assert.deepEqual(told, ["0/1", "1/1", "1/1"]);
});

test("Reversi on 4x4 is White's by 10 discs, and an open three wins", async () => {
  const ending = await engine.solve({ game: "reversi", size: 4 });
  assert.ok(ending.type === "endgame" && ending.exact);
  // 3 discs to 11, with the two empty squares going to the winner.
  assert.equal(ending.score, -10);
  const three = new Board("renju", "h8 a1 i8 a3 j8 a5");
  const puzzle = await engine.solve(three, { proof: true });
  assert.ok(puzzle.type === "puzzle" && puzzle.result === "win" && puzzle.proof);
  assert.equal((await engine.attempt(three, "k8", { nodes: 5000 })).correct, true);
});

test("searches with no seed vary from engine to engine", async () => {
  const games = new Set<string>();
  for (let count = 0; count < 2; count++) {
    const fresh = await Engine.create({ hash: 1 });
    const plays = Array.from({ length: 20 }, () => fresh.play({ game: "reversi" }));
    games.add((await Promise.all(plays)).map(({ move }) => move).join());
    fresh.close();
  }
  assert.equal(games.size, 2);
});

test("bytes survive writing, reading and replacing a game", async () => {
  const comment = "连珠 ü 😀".repeat(3000);
  const tree = (move: string): Tree => ({
    game: "renju",
    nodes: [{}, { parent: 0, move, comment }],
  });
  const { data } = await engine.write([tree("H8"), tree("H9")]);
  const replaced = await engine.write([tree("A1")], { replace: { data, number: 2 } });
  const nodes = (await readTrees(replaced.data)).map(({ nodes }) => nodes[1]);
  assert.deepEqual(
    nodes.map((node) => [node?.move, node?.comment]),
    [
      ["H8", comment],
      ["A1", comment],
    ],
  );
});

test("a collection counts mirror images together, until it is forgotten", async () => {
  const data = new TextEncoder().encode("f5d6\nc4e3\nf5f6\n");
  const { collection, games } = await engine.collect([{ data }]);
  const { moves } = await engine.explore(collection, new Board("reversi", "f5"));
  assert.equal(games, 3);
  assert.deepEqual(
    moves.map((next) => `${next.move} ${next.games}`),
    ["D6 2", "F6 1"],
  );
  await engine.forget(collection);
  await assert.rejects(engine.explore(collection), { field: "collection" });
});

test("closing rejects what is pending and what comes later", async () => {
  const closing = await Engine.create();
  const pending = [closing.play(RENJU, ENDLESS), closing.play(RENJU, ENDLESS)];
  await closing.read("f5");
  closing.close();
  const all = [...pending, closing.play(RENJU), closing.read("f5")];
  await Promise.all(all.map((request) => assert.rejects(request, /the engine is closed/)));
});

test("Node waits for a request, but not for an idle engine", () => {
  const program = `import { Engine } from "flipfive";
    const engine = await Engine.create();
    engine.play({ game: "tictactoe", moves: "a1 b1 a2 b2" }).then(({ move }) => console.log(move));`;
  const options = {
    cwd: new URL(".", import.meta.url),
    encoding: "utf8",
    timeout: 60_000,
  } as const;
  assert.equal(
    execFileSync(process.execPath, ["--input-type=module", "-e", program], options),
    "A3\n",
  );
});
