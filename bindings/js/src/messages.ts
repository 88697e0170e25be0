// What a worker and the thread that started it tell each other.

import type { Outcome } from "./instance.js";
import type { StopFlag } from "./stop-flag.js";

export interface RequestMessage {
  type: "request";
  method: string;
  /** As JSON. */
  params: string;
  /** The table's MiB; empty for the default. */
  hash: string;
  /** Absent if nothing will stop the request. */
  stopFlag: StopFlag | undefined;
}

export type ToWorker =
  /** The first message. */
  | { type: "module"; module: WebAssembly.Module }
  | { type: "weights"; name: string; bytes: Uint8Array }
  /** It is sent only when the last request has its outcome. */
  | RequestMessage
  | { type: "stop" };

export type FromWorker =
  { type: "progress"; json: string } | { type: "outcome"; outcome: Outcome; wasStopped: boolean };
