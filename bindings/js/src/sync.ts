// The instance on the calling thread, which answers what needs no search.

import { failure, FlipfiveError } from "./error.js";
import { Instance } from "./instance.js";
import { toJson } from "./json.js";
import type { Params, Result, SyncMethod } from "./methods.js";

const METHODS: readonly SyncMethod[] = ["info", "position", "diagram", "read", "write"];

let instance: Instance | undefined;

export function enableSyncRequests(module: WebAssembly.Module): void {
  instance ??= new Instance(module);
}

export function requestSync<M extends SyncMethod>(method: M, params: Params<M>): Result<M> {
  if (!instance) throw failure("the engine is not loaded yet: await Engine.create() first");
  if (!METHODS.includes(method)) {
    const message = `requestSync takes ${METHODS.join(", ")}; use request for ${method}`;
    throw new FlipfiveError({ kind: "method", message });
  }
  const outcome = instance.answerSync(method, toJson(params));
  if (outcome.type === "answer") return JSON.parse(outcome.json) as Result<M>;
  throw outcome.type === "error"
    ? new FlipfiveError(outcome.error)
    : failure(`${method} needs ${outcome.name}, which only a worker loads`);
}
