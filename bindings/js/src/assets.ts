// The package's binary files. Each URL is spelt out whole, since that is how bundlers find them.

import { failure } from "./error.js";
import { readAsset } from "./platform.js";

const MODULE = new URL("./flipfive.wasm", import.meta.url);
const WEIGHTS: Record<string, URL> = {
  "reversi-4x4.weights": new URL("./weights/reversi-4x4.weights", import.meta.url),
  "reversi-6x6.weights": new URL("./weights/reversi-6x6.weights", import.meta.url),
  "reversi-8x8.weights": new URL("./weights/reversi-8x8.weights", import.meta.url),
  "reversi-10x10.weights": new URL("./weights/reversi-10x10.weights", import.meta.url),
};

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

export async function loadWeights(name: string): Promise<Uint8Array> {
  const url = WEIGHTS[name];
  if (!url) throw failure(`the package has no file ${name}`);
  return readAsset(url).catch((error: unknown) => {
    throw failure(`cannot load ${url.href}`, error);
  });
}
