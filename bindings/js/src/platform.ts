// What differs between Node and a browser.

import type { FromWorker, ToWorker } from "./messages.js";
import { node } from "./node.js";

export interface WorkerHandle {
  post(message: ToWorker): void;
  /** Says whether the worker is to keep Node from exiting. */
  setBusy(isBusy: boolean): void;
  terminate(): void;
}

/** Starts `worker.js`. */
export function startWorker(
  onMessage: (message: FromWorker) => void,
  onError: (error: Error) => void,
): WorkerHandle {
  if (node) {
    // In a variable, so that bundlers do not make a second copy of the script.
    const base = import.meta.url;
    // Some of the program's own flags, such as `--input-type`, would keep the worker from starting.
    const worker = new node.threads.Worker(new URL("worker.js", base), { execArgv: [] });
    worker.on("message", onMessage).on("error", onError);
    return {
      post: (message) => worker.postMessage(message),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event: MessageEvent<FromWorker>) => onMessage(event.data);
  // A script that cannot be loaded gives a plain event, with no message.
  worker.onerror = (event) => onError(new Error(event.message || "its script could not be loaded"));
  return {
    post: (message) => worker.postMessage(message),
    setBusy: () => undefined,
    terminate: () => worker.terminate(),
  };
}

/** The bytes of one of the package's own files. */
export async function readAsset(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (node && url.protocol === "file:") {
    return node.files.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
