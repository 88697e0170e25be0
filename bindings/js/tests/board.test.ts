import assert from "node:assert/strict";
import { test } from "node:test";

import { Board, Engine, FlipfiveError } from "flipfive";

test("a board needs an engine to have been created, but not to stay open", async () => {
  assert.throws(() => new Board("renju"), /await Engine.create\(\)/);
  (await Engine.create()).close();
  assert.equal(new Board("renju").legalMoves().length, 225);
});

test("pushing and popping give Reversi's published counts of lines", () => {
  const board = new Board("reversi");
  const count = (depth: number): number =>
    board.legalMoves().reduce((sum, move) => {
      board.push(move);
      const lines = depth === 1 ? 1 : count(depth - 1);
      assert.equal(board.pop(), move);
      return sum + lines;
    }, 0);
  assert.deepEqual([1, 2, 3, 4].map(count), [4, 12, 56, 244]);
  assert.equal(board.pop(), undefined);
});

test("a refused move is named, and changes nothing", () => {
  const board = new Board("renju", "h8h9");
  const { state } = board;
  for (const move of ["h8", "z99", "", "swap", { declare: 2 }]) {
    assert.throws(() => board.push(move), FlipfiveError);
  }
  assert.throws(() => board.push("h9"), { kind: "params", move_number: 3, message: /H9/ });
  assert.equal(board.state, state);
  assert.deepEqual(board.toJSON(), { game: "renju", moves: ["H8", "H9"] });
  assert.throws(() => new Board("chess"), { field: "game" });
});

test("forbidden points are not legal", () => {
  const board = new Board("renju", "g8 a1 h8 a3 i9 a5 i10 a7");
  assert.deepEqual(board.forbidden(), ["I8"]);
  assert.ok(!board.legalMoves().includes("I8"));
});

test("a forced pass may be pushed or left out", () => {
  const board = new Board("reversi", "d3c3b3b2f5a3a1c1");
  assert.deepEqual(board.legalMoves(), ["pass"]);
  const passed = board.copy();
  passed.push("pass");
  const [reply = ""] = passed.legalMoves();
  passed.push(reply);
  board.push(reply);
  assert.deepEqual(board.toJSON(), passed.toJSON());
  assert.deepEqual([board.pop(), board.pop()], [reply, "pass"]);
});

test("a board shares nothing with its caller or its copies", () => {
  const setup = { black: ["H8"], white: ["H9"] };
  const board = new Board("gomoku", [], { setup });
  setup.black.push("A1");
  board.copy().push("B2");
  board.legalMoves().length = 0;
  board.push("C3");
  assert.deepEqual(board.state.stones.black.toSorted(), ["C3", "H8"]);
});

test("the steps of an opening rule are pushed and popped like moves", () => {
  const board = new Board("gomoku", [], { opening_rule: "swap2" });
  for (const move of ["h8", "h9", { place: "j10" }, "swap", "g7"]) board.push(move);
  assert.deepEqual(board.moves, ["H8", "H9", "J10", "G7"]);
  assert.equal(board.state.opening_rule?.swapped, true);
  assert.deepEqual(board.copy().state, board.state);
  assert.deepEqual([board.pop(), board.pop()], ["G7", "swap"]);
  assert.equal(board.state.opening_rule?.swapped, false);
});

test("a board is a text and a diagram", () => {
  const board = new Board("renju", ["H8", "H9", "J10"]);
  assert.deepEqual(new Board("renju", String(board)).state, board.state);
  assert.match(board.svg(), /<svg/);
  assert.notEqual(board.svg({ numbers: true }), board.svg({ numbers: false }));
});
