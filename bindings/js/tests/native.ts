// The native engine, which the package must agree with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import type { WireRequest } from "./scenario.js";

const ROOT = new URL("../../../", import.meta.url);

interface Reply {
  id?: number | string;
  result?: unknown;
  error?: { message: string };
}

function parseLines<T>(text: string): T[] {
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as T);
}

/** The seeded requests that every binding is tested with. */
export function sharedRequests(): WireRequest[] {
  return parseLines(readFileSync(new URL("tests/protocols/json/requests.jsonl", ROOT), "utf8"));
}

/** Requests whose answers hang on random choices, which a `usize` of 32 bits could change. */
export function randomRequests(): WireRequest[] {
  const positions = [
    { game: "reversi" },
    { game: "reversi", moves: "f5d6", level: 3 },
    { game: "tictactoe", level: 3 },
    { game: "gomoku", moves: "h8", level: 2 },
    { game: "gomoku", opening_rule: "swap2" },
    { game: "renju", opening_rule: "soosyrv8" },
  ];
  return positions.flatMap((position, index) =>
    [1, 2, 3].map((seed) => ({
      id: `random ${index} ${seed}`,
      method: "play",
      params: { ...position, seed, nodes: 500 },
    })),
  );
}

/** The answers of `flipfive json`: the program in `FLIPFIVE_PROGRAM`, or else this checkout's. */
export function nativeAnswers(requests: WireRequest[]): unknown[] {
  const input = requests.map((request) => `${JSON.stringify({ jsonrpc: "2.0", ...request })}\n`);
  const built = fileURLToPath(new URL("target/debug/flipfive", ROOT));
  const program = process.env.FLIPFIVE_PROGRAM ?? built;
  const output = execFileSync(program, ["json"], { input: input.join(""), encoding: "utf8" });
  const replies = new Map(parseLines<Reply>(output).map((reply) => [reply.id, reply]));
  return requests.map(({ id }) => replies.get(id)?.result ?? replies.get(id)?.error?.message);
}

/** Compares all but times. The last digits of a fraction depend on the system's `exp`. */
export function assertSameAnswers(actual: unknown[], expected: unknown[]): void {
  const comparable = (answer: unknown): unknown =>
    JSON.parse(JSON.stringify(answer), (key, value: unknown) => {
      if (key === "seconds") return undefined;
      return typeof value === "number" ? Number(value.toFixed(8)) : value;
    });
  assert.deepEqual(actual.map(comparable), expected.map(comparable));
}
