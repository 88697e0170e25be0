// How a worker that is deep in a search learns that it is to stop. It handles no messages meanwhile,
// and a page from plain static hosting cannot share memory with it.

import { jspi } from "./instance.js";

/** The worker's end of a flag. */
export type StopFlag =
  /** Node and cross-origin isolated pages share memory. */
  | { type: "memory"; cell: Int32Array }
  /** Where the search can be suspended, the worker lets its messages in now and then. */
  | { type: "message" }
  /** Elsewhere a revoked URL is the one change that a worker can see without waiting. */
  | { type: "url"; url: string };

/** A new flag, and the function that raises it. That must be called in the end, to free the flag. */
export function createStopFlag(sendMessage: () => void): { flag: StopFlag; raise: () => void } {
  if (typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false) {
    const cell = new Int32Array(new SharedArrayBuffer(4));
    return { flag: { type: "memory", cell }, raise: () => Atomics.store(cell, 0, 1) };
  }
  if (jspi) return { flag: { type: "message" }, raise: sendMessage };
  const url = URL.createObjectURL(new Blob());
  return { flag: { type: "url", url }, raise: () => URL.revokeObjectURL(url) };
}

/** Reads a flag, in the worker. */
export function isRaised(flag: StopFlag, hasMessage: () => boolean): boolean | Promise<boolean> {
  switch (flag.type) {
    case "memory":
      return Atomics.load(flag.cell, 0) !== 0;
    case "message":
      return nextTask().then(hasMessage);
    case "url":
      return isRevoked(flag.url);
  }
}

/** Lets waiting messages be handled. A timer would take four milliseconds. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

function isRevoked(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}
