// The script of a worker, which answers one request at a time.

import { Instance, type SearchHost } from "./instance.js";
import type { FromWorker, RequestMessage, ToWorker } from "./messages.js";
import { node } from "./node.js";
import { isRaised, type StopFlag } from "./stop-flag.js";

const parent: Pick<MessagePort, "addEventListener"> & { postMessage(message: FromWorker): void } =
  (node?.threads.parentPort as MessagePort | null | undefined) ?? self;

let instance: Instance | undefined;
let stopFlag: StopFlag | undefined;
let hasStopMessage = false;
let wasStopped = false;

const host: SearchHost = {
  weights: new Map(),
  onProgress: (json) => parent.postMessage({ type: "progress", json }),
  isStopWanted: () => {
    const isWanted = stopFlag !== undefined && isRaised(stopFlag, () => hasStopMessage);
    wasStopped ||= isWanted === true;
    return isWanted;
  },
};

async function answer(instance: Instance, request: RequestMessage): Promise<void> {
  stopFlag = request.stopFlag;
  hasStopMessage = false;
  wasStopped = false;
  const outcome = await instance.answer(request.method, request.params, request.hash);
  parent.postMessage({ type: "outcome", outcome, wasStopped });
}

parent.addEventListener("message", ({ data: message }: MessageEvent<ToWorker>) => {
  switch (message.type) {
    case "module":
      instance = new Instance(message.module, host);
      break;
    case "weights":
      host.weights.set(message.name, message.bytes);
      break;
    case "request":
      if (instance) void answer(instance, message);
      break;
    case "stop":
      hasStopMessage = true;
      break;
  }
});
