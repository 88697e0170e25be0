// The packed package, installed in a clean folder outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test, type TestContext } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import type { Browser, Page } from "playwright-core";
import { build, createServer } from "vite";

import { type Host, launchChromium, serve } from "./browser.js";
import { assertSameAnswers, nativeAnswers, randomRequests, sharedRequests } from "./native.js";
import type * as Scenario from "./scenario.js";

/** Calls a function of the scenario, wherever that runs. */
type Call = <Name extends keyof typeof Scenario>(
  name: Name,
  ...parameters: Parameters<(typeof Scenario)[Name]>
) => ReturnType<(typeof Scenario)[Name]>;

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const PAGE = `<!doctype html><link rel="icon" href="data:,">IMPORT_MAP
<script type="module">import * as scenario from "./scenario.js"; window.scenario = scenario;</script>`;
const IMPORT_MAP = `<script type="importmap">
{ "imports": { "flipfive": "./node_modules/flipfive/dist/index.js" } }</script>`;
const STOPS = [
  "the loop ended",
  "the loop was left",
  "TimeoutError",
  "a legal move",
  "a whole search",
];

const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "flipfive-")));
const installed = join(folder, "node_modules/flipfive");
const requests = [...sharedRequests(), ...randomRequests()];
let expected: unknown[];
let browser: Browser;

function run(program: string, ...parameters: string[]): string {
  return execFileSync(program, parameters, { cwd: folder, encoding: "utf8", timeout: 120_000 });
}

before(async () => {
  fs.writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const archive = run("npm", "pack", "--silent", PACKAGE).trim();
  run("npm", "install", "--silent", "--offline", `./${archive}`);
  fs.copyFileSync(new URL("scenario.js", import.meta.url), join(folder, "scenario.js"));
  fs.writeFileSync(join(folder, "index.html"), PAGE.replace("IMPORT_MAP", ""));
  fs.writeFileSync(join(folder, "unbundled.html"), PAGE.replace("IMPORT_MAP", IMPORT_MAP));
  await build({ root: folder, base: "./", logLevel: "warn" });
  expected = nativeAnswers(requests);
  browser = await launchChromium();
});

after(async () => {
  fs.rmSync(folder, { recursive: true });
  await browser.close();
});

async function inNode(): Promise<Call> {
  const url = pathToFileURL(join(folder, "scenario.js")).href;
  const scenario = (await import(url)) as Record<string, (...parameters: unknown[]) => never>;
  return (name, ...parameters) => scenario[name]!(...parameters);
}

async function inPage(
  t: TestContext,
  url: string,
  prepare?: (page: Page) => Promise<unknown>,
): Promise<Call> {
  const page = await browser.newPage();
  t.after(() => page.close());
  await prepare?.(page);
  await page.goto(url);
  await page.waitForFunction("window.scenario");
  assert.equal(await page.evaluate("crossOriginIsolated"), false);
  return (name, ...parameters) =>
    page.evaluate(`scenario.${name}(...${JSON.stringify(parameters)})`) as never;
}

async function host(t: TestContext): Promise<Host> {
  const started = await serve(folder);
  t.after(() => started.close());
  return started;
}

async function playsAndReviews(call: Call): Promise<void> {
  const reversi = await call("playGame", "reversi");
  assert.match(reversi.result ?? "", /^B\+\d+$/);
  assert.ok(reversi.moves.length >= 9);
  assert.equal((await call("playGame", "renju")).result, "B+");
  assert.ok((await call("reviewRecord")).includes("O15"));
}

function compressedSize(files: Iterable<Buffer>): number {
  return [...files].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
}

test("in Node it plays, reviews, stops, and answers as the native engine does", async () => {
  const call = await inNode();
  await playsAndReviews(call);
  assert.deepEqual(await call("stopSearches"), STOPS);
  assertSameAnswers(await call("answerAll", requests), expected);
});

test("bundled by Vite it does the same in Chromium, with nothing in the console", async (t) => {
  const logged: string[] = [];
  const call = await inPage(t, `${(await host(t)).url}/dist/index.html`, (page) =>
    Promise.resolve(page.on("console", (message) => logged.push(message.text()))),
  );
  await playsAndReviews(call);
  assert.deepEqual(await call("stopSearches"), STOPS);
  assertSameAnswers(await call("answerAll", requests), expected);
  assert.deepEqual(logged, []);
});

test("it plays under Vite's dev server", async (t) => {
  const server = await createServer({
    root: folder,
    logLevel: "warn",
    optimizeDeps: { entries: "index.html" },
    server: { port: 0 },
  });
  t.after(() => server.close());
  await server.listen();
  const call = await inPage(t, server.resolvedUrls!.local[0]!);
  assert.notEqual((await call("playGame", "reversi", 6)).result, null);
});

test("a browser that cannot suspend WebAssembly stops searches too", async (t) => {
  const { url } = await host(t);
  const call = await inPage(t, `${url}/unbundled.html`, (page) =>
    page.addInitScript("delete WebAssembly.Suspending"),
  );
  assert.deepEqual(await call("stopSearches"), STOPS);
});

test("an unbundled page downloads only the weights that it plays with", async (t) => {
  const { url, sent } = await host(t);
  const weights = (): string[] => [...sent.keys()].flatMap((path) => /reversi-.*/.exec(path) ?? []);
  const call = await inPage(t, `${url}/unbundled.html`);
  await call("playGame", "gomoku");
  assert.deepEqual(weights(), []);
  const size = compressedSize(sent.values());
  t.diagnostic(`gomoku alone: ${size} bytes compressed`);
  assert.ok(size > 100_000 && size < 1_500_000);
  await call("playGame", "reversi", 4);
  assert.deepEqual(weights(), ["reversi-4x4.weights"]);
  await call("answerAll", [{ id: 1, method: "play", params: { game: "reversi", nodes: 1 } }]);
  assert.deepEqual(weights().slice(1).sort(), ["reversi-8x8.book", "reversi-8x8.weights"]);
});

test("the whole bundle is under 6 MB compressed", (t) => {
  const assets = join(folder, "dist/assets");
  const names = fs.readdirSync(assets);
  assert.equal(names.filter((name) => name.endsWith(".weights")).length, 4);
  const size = compressedSize(names.map((name) => fs.readFileSync(join(assets, name))));
  t.diagnostic(`everything: ${size} bytes compressed`);
  assert.ok(size < 6_000_000);
});

test("weights that are missing or damaged fail one request, and are loaded again", async (t) => {
  const file = join(installed, "dist/weights/reversi-6x6.weights");
  const bytes = fs.readFileSync(file);
  t.after(() => fs.writeFileSync(file, bytes));
  const entry = pathToFileURL(join(installed, "dist/index.js")).href;
  const { Engine } = (await import(entry)) as typeof import("flipfive");
  const engine = await Engine.create();
  t.after(() => engine.close());
  const play = (): Promise<unknown> => engine.play({ game: "reversi", size: 6 }, { nodes: 100 });

  fs.rmSync(file);
  await assert.rejects(play, { kind: "failed", message: /cannot load .*6x6/ });
  // This is a panic in the module.
  fs.writeFileSync(file, bytes.subarray(0, 1000));
  await assert.rejects(play, { kind: "failed", message: /the engine failed: .*weights/s });
  fs.writeFileSync(file, bytes);
  await assert.doesNotReject(play);
});

test("the examples in the docs pass TypeScript's checks, run, and let Node exit", () => {
  const pages = ["README.md", "../../docs/javascript.md"];
  const text = pages.map((page) => fs.readFileSync(join(PACKAGE, page), "utf8")).join("\n");
  const examples = [...text.matchAll(/^```js\n(.*?)^```/gms)].map(([, code], index) => {
    fs.writeFileSync(join(folder, `example${index}.js`), code!);
    return { name: `example${index}.js`, code: code! };
  });
  assert.ok(examples.length >= 5);
  const tsc = join(PACKAGE, "node_modules/typescript/bin/tsc");
  const flags = "--checkJs --noEmit --strict --module nodenext --target es2022".split(" ");
  run(process.execPath, tsc, ...flags, ...examples.map(({ name }) => name));
  for (const { name, code } of examples) {
    const printed = run(process.execPath, name).split("\n");
    // A comment after `console.log` is a line that it prints.
    for (const [, line] of code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)) {
      assert.ok(printed.includes(line!), `${line} is not among ${printed.join("\n")}`);
    }
  }
});
