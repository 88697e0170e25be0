// Compares the package's speed in Node with a native program's, and times aborts.
//
//     npm run benchmark -- ../../target/release/flipfive [--simd avx2] [--rounds 3]

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { Engine, type Params } from "flipfive";

import { launchChromium, serve } from "./browser.js";

interface Effort {
  nodes: number;
  seconds: number;
}

interface Search {
  method: "analyse" | "solve";
  params: Params<"analyse" | "solve">;
}

/** It leaves 24 empty squares. */
const ENDING = "f5d6c4d3c3f4f6f3e3b4g5g4b5h6e6e2c6g6h5h4h3h2g3c5b6f2e1a5a6a7a3d1c1c2d2f7";
const SEARCHES: Record<string, Search> = {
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

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { simd: { type: "string", default: "avx2" }, rounds: { type: "string", default: "3" } },
});
const [program] = positionals;
if (!program) throw new Error("name the native flipfive to compare with");
const command = [program, "json", "--simd", values.simd, "--threads", "1"];

/** The nodes of the last search, and the CPU time of the whole process. */
function runProgram(searches: Search[]): Effort {
  const input = searches.map((search, id) => JSON.stringify({ jsonrpc: "2.0", id, ...search }));
  // Node cannot ask for a child's CPU time. The second line of `times` has it.
  const output = execFileSync("sh", ["-c", '"$@" && times', "sh", ...command], {
    input: `${input.join("\n")}\n`,
    encoding: "utf8",
  });
  const [reply = "", , times = ""] = output.trim().split("\n").slice(-3);
  const { result } = JSON.parse(reply) as { result?: Effort };
  if (!result) throw new Error(reply);
  const seconds = [...times.matchAll(/(\d+)m([\d.]+)s/g)]
    .map(([, minutes, rest]) => 60 * Number(minutes) + Number(rest))
    .reduce((sum, part) => sum + part);
  return { nodes: result.nodes, seconds };
}

/** Leaves out starting and unpacking the weights, which the package has done before it is timed. */
function runNative(search: Search): Effort {
  const start = { ...search, params: { ...search.params, nodes: 1 } };
  const { nodes, seconds } = runProgram([start, search]);
  return { nodes, seconds: seconds - runProgram([start]).seconds };
}

async function runPackage(engine: Engine, { method, params }: Search): Promise<Effort> {
  const before = process.cpuUsage();
  const { nodes } = (await engine.request(method, params)) as Effort;
  const { user, system } = process.cpuUsage(before);
  return { nodes, seconds: (user + system) / 1e6 };
}

/** Nodes a second of CPU time, in the fastest round. */
function speed(rounds: Effort[]): number {
  return Math.round(Math.max(...rounds.map(({ nodes, seconds }) => nodes / seconds)));
}

/** The most milliseconds from an abort until the next search is answered. A page runs it too. */
async function slowestAbort([entry, { method, params }]: [string, Search]): Promise<number> {
  const engine = await ((await import(entry)) as typeof import("flipfive")).Engine.create();
  const next = (): Promise<unknown> => engine.request("analyse", { game: params.game, nodes: 1 });
  await next();
  let slowest = 0;
  for (let round = 0; round < 10; round++) {
    const controller = new AbortController();
    const running = engine.request(method, params, { signal: controller.signal }).catch(() => null);
    await new Promise((resolve) => setTimeout(resolve, 100 + 7 * round));
    const start = performance.now();
    controller.abort();
    await running;
    await next();
    slowest = Math.max(slowest, performance.now() - start);
  }
  engine.close();
  return Math.round(slowest);
}

async function compareSpeeds(): Promise<void> {
  const engine = await Engine.create();
  const rows: Record<string, object> = {};
  for (const [name, search] of Object.entries(SEARCHES)) {
    // V8 optimises the search during this run.
    await runPackage(engine, search);
    const wasm: Effort[] = [];
    const native: Effort[] = [];
    for (let round = 0; round < Number(values.rounds); round++) {
      wasm.push(await runPackage(engine, search));
      native.push(runNative(search));
    }
    rows[name] = {
      nodes: wasm[0]?.nodes,
      "same nodes": new Set([...wasm, ...native].map(({ nodes }) => nodes)).size === 1,
      "wasm nodes/s": speed(wasm),
      [`${values.simd} nodes/s`]: speed(native),
      ratio: Number((speed(wasm) / speed(native)).toFixed(2)),
    };
  }
  engine.close();
  console.table(rows);
}

async function timeAborts(): Promise<void> {
  const host = await serve(fileURLToPath(new URL("../dist", import.meta.url)));
  const browser = await launchChromium();
  const page = await browser.newPage();
  const withoutJspi = await browser.newPage();
  await withoutJspi.addInitScript("delete WebAssembly.Suspending");
  const entry = `${host.url}/index.js`;
  for (const each of [page, withoutJspi]) await each.goto(entry);
  const rows: Record<string, object> = {};
  for (const [name, search] of Object.entries(SEARCHES)) {
    const inPage: [string, Search] = [entry, search];
    rows[name] = {
      "abort ms: Node": await slowestAbort(["flipfive", search]),
      Chromium: await page.evaluate(slowestAbort, inPage),
      "without JSPI": await withoutJspi.evaluate(slowestAbort, inPage),
    };
  }
  await browser.close();
  host.close();
  console.table(rows);
}

await compareSpeeds();
await timeAborts();
