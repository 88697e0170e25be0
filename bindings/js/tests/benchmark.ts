// Compares the package's speed in Node with a native program's, and times an abort.
//
//     npm run benchmark -- ../../target/release/flipfive [--simd avx2] [--rounds 3]

import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";

import { Engine } from "flipfive";

/** @typedef {{ nodes: number, seconds: number }} Effort */
/** @typedef {{ method: "analyse" | "solve", params: import("flipfive").Params<"analyse" | "solve"> }} Search */

/** It leaves 24 empty squares. */
const ENDING = "f5d6c4d3c3f4f6f3e3b4g5g4b5h6e6e2c6g6h5h4h3h2g3c5b6f2e1a5a6a7a3d1c1c2d2f7";
/** @type {Record<string, Search>} */
const SEARCHES = {
  "gomoku search": {
    method: "analyse",
    params: { game: "gomoku", moves: "h8h9j10g7i9", nodes: 1_000_000, seed: 1 },
  },
  "renju search": {
    method: "analyse",
    params: { game: "renju", moves: "h8h9", nodes: 1_000_000, seed: 1 },
  },
  "Reversi search": {
    method: "analyse",
    params: { game: "reversi", moves: "f5d6c3d3c4f4f6f3e6e7", nodes: 5_000_000, seed: 1 },
  },
  "Reversi solve": { method: "solve", params: { game: "reversi", moves: ENDING, seed: 1 } },
};

/**
 * @param {string} program
 * @param {string} simd
 * @param {Search} search
 * @returns {Effort}
 */
function runNative(program, simd, search) {
  // The first request unpacks the weights, as the package has done before it is timed.
  const requests = [{ ...search, params: { ...search.params, nodes: 1 } }, search];
  const input = requests.map((request, id) => JSON.stringify({ jsonrpc: "2.0", id, ...request }));
  const output = execFileSync(program, ["json", "--simd", simd, "--threads", "1"], {
    input: `${input.join("\n")}\n`,
    encoding: "utf8",
  });
  const last = output.trim().split("\n").at(-1) ?? "";
  /** @type {unknown} */
  const reply = JSON.parse(last);
  const { result } = /** @type {{ result?: Effort }} */ (reply);
  if (!result) throw new Error(last);
  return result;
}

/**
 * The most milliseconds from an abort until the next request is answered.
 * @param {Engine} engine
 * @param {Search} search
 * @returns {Promise<number>}
 */
async function slowestAbort(engine, { method, params }) {
  let slowest = 0;
  for (let round = 0; round < 10; round++) {
    const controller = new AbortController();
    const running = engine.request(method, params, { signal: controller.signal }).catch(() => null);
    await setTimeout(100 + 7 * round);
    const start = performance.now();
    controller.abort();
    await running;
    await engine.request("analyse", { game: params.game, nodes: 1 });
    slowest = Math.max(slowest, performance.now() - start);
  }
  return slowest;
}

/**
 * Nodes a second, in the fastest round.
 * @param {Effort[]} rounds
 * @returns {number}
 */
function speed(rounds) {
  return Math.round(Math.max(...rounds.map(({ nodes, seconds }) => nodes / seconds)));
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { simd: { type: "string", default: "avx2" }, rounds: { type: "string", default: "3" } },
});
const [program] = positionals;
if (!program) throw new Error("name the native flipfive to compare with");

const engine = await Engine.create();
/** @type {Record<string, object>} */
const rows = {};
for (const [name, search] of Object.entries(SEARCHES)) {
  // This comes first, so that V8 has optimised the search before it is timed.
  await engine.request(search.method, { ...search.params, nodes: 1 });
  const abort = await slowestAbort(engine, search);
  /** @type {Effort[]} */
  const wasm = [];
  /** @type {Effort[]} */
  const native = [];
  for (let round = 0; round < Number(values.rounds); round++) {
    wasm.push(/** @type {Effort} */ (await engine.request(search.method, search.params)));
    native.push(runNative(program, values.simd, search));
  }
  rows[name] = {
    "same nodes": wasm[0]?.nodes === native[0]?.nodes,
    "wasm nodes/s": speed(wasm),
    [`${values.simd} nodes/s`]: speed(native),
    ratio: Number((speed(wasm) / speed(native)).toFixed(2)),
    "abort ms": Math.round(abort),
  };
}
engine.close();
console.table(rows);
