// The package's binary files. Each URL is spelt out whole, since that is how bundlers find them.

import { failure } from "./error.js";
import { readAsset } from "./platform.js";

const MODULE = new URL("./flipfive.wasm", import.meta.url);
/** What each size of board needs. */
const WEIGHTS: Record<string, URL>[] = [
  { "reversi-4x4.weights": new URL("./weights/reversi-4x4.weights", import.meta.url) },
  { "reversi-6x6.weights": new URL("./weights/reversi-6x6.weights", import.meta.url) },
  {
    "reversi-8x8.weights": new URL("./weights/reversi-8x8.weights", import.meta.url),
    "reversi-8x8.book": new URL("./weights/reversi-8x8.book", import.meta.url),
  },
  { "reversi-10x10.weights": new URL("./weights/reversi-10x10.weights", import.meta.url) },
];

let compiled: Promise<WebAssembly.Module> | undefined;

/** The compiled module, which every engine shares. A call after a failure tries again. */
export function loadModule(): Promise<WebAssembly.Module> {
  compiled ??= readAsset(MODULE)
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error: unknown) => {
      compiled = undefined;
      throw failure(`cannot load ${MODULE.href}`, error);
    });
  return compiled;
}

/** A file and those that are needed with it, since the module starts again for each that it lacks. */
export async function loadWeights(wanted: string): Promise<{ name: string; bytes: Uint8Array }[]> {
  const files = WEIGHTS.find((group) => wanted in group);
  if (!files) throw failure(`the package has no file ${wanted}`);
  const loads = Object.entries(files).map(async ([name, url]) => {
    const bytes = await readAsset(url).catch((error: unknown) => {
      throw failure(`cannot load ${url.href}`, error);
    });
    return { name, bytes };
  });
  return Promise.all(loads);
}
