import { loadWeights } from "./assets.js";
import { failure, FlipfiveError } from "./error.js";
import type { Outcome } from "./instance.js";
import type { FromWorker } from "./messages.js";
import { startWorker, type WorkerHandle } from "./platform.js";
import { createStopFlag } from "./stop-flag.js";

/** A request whose parameters, progress and answer are JSON. The rest is as in `RequestOptions`. */
export interface Job {
  method: string;
  params: string;
  signal?: AbortSignal | undefined;
  stop?: AbortSignal | undefined;
  onProgress?: (json: string) => void;
}

/** A worker, which starts when it is first needed, and the requests that wait for it. */
export class RequestQueue {
  readonly #module: WebAssembly.Module;
  readonly #hash: string;
  /** The downloads under way, which outlive the request that began them. */
  readonly #downloads = new Map<string, Promise<void>>();
  #worker: WorkerHandle | undefined;
  /** Settles when the last request in the queue has left the worker. */
  #tail: Promise<unknown> = Promise.resolve();
  #running: { receive(message: FromWorker): void; fail(error: Error): void } | undefined;
  #isClosed = false;

  constructor(module: WebAssembly.Module, hash?: number) {
    this.#module = module;
    this.#hash = hash?.toString() ?? "";
  }

  /** Answers a request when those before it are done. */
  add(job: Job): Promise<string> {
    const answer = this.#tail.then(() => this.#answer(job));
    this.#tail = answer.catch(() => undefined);
    return untilAborted(answer, job.signal);
  }

  close(): void {
    this.#isClosed = true;
    this.#abandonWorker(closedError());
  }

  async #answer(job: Job): Promise<string> {
    for (;;) {
      job.signal?.throwIfAborted();
      if (this.#isClosed) throw closedError();
      const outcome = await this.#run(job);
      if (outcome.type === "answer") return outcome.json;
      if (outcome.type === "error") throw new FlipfiveError(outcome.error);
      await untilAborted(this.#download(outcome.name), job.signal);
    }
  }

  async #run(job: Job): Promise<Outcome> {
    const worker = (this.#worker ??= this.#start());
    const signals = [job.stop, job.signal].filter((signal) => signal !== undefined);
    const isAborted = (): boolean => signals.some((signal) => signal.aborted);
    const stop =
      signals.length > 0 ? createStopFlag(() => worker.post({ type: "stop" })) : undefined;
    const raise = (): void => stop?.raise();
    try {
      return await new Promise<Outcome>((resolve, reject) => {
        const receive = (message: FromWorker): void => {
          if (message.type === "progress") {
            if (!job.signal?.aborted) job.onProgress?.(message.json);
          }
          // A URL that is forbidden looks like one that is revoked, and the answer would be weak.
          else if (message.wasStopped && !isAborted()) reject(failure(BLOBS_FORBIDDEN));
          else resolve(message.outcome);
        };
        this.#running = { receive, fail: reject };
        const { method, params } = job;
        worker.setBusy(true);
        worker.post({ type: "request", method, params, hash: this.#hash, stopFlag: stop?.flag });
        for (const signal of signals) signal.addEventListener("abort", raise);
        if (isAborted()) raise();
      });
    } finally {
      this.#running = undefined;
      for (const signal of signals) signal.removeEventListener("abort", raise);
      raise();
      worker.setBusy(false);
    }
  }

  #download(name: string): Promise<void> {
    const download =
      this.#downloads.get(name) ??
      loadWeights(name)
        .then((files) => {
          for (const file of files) this.#worker?.post({ type: "weights", ...file });
        })
        .finally(() => this.#downloads.delete(name));
    this.#downloads.set(name, download);
    return download;
  }

  #start(): WorkerHandle {
    const worker = startWorker(
      (message) => this.#running?.receive(message),
      (error) => this.#abandonWorker(failure("the engine's worker failed", error)),
    );
    worker.post({ type: "module", module: this.#module });
    return worker;
  }

  #abandonWorker(error: Error): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#running?.fail(error);
  }
}

const BLOBS_FORBIDDEN =
  "in this browser the page's Content-Security-Policy needs connect-src blob:";

function closedError(): FlipfiveError {
  return failure("the engine is closed");
}

/** The promise, unless the signal aborts first. */
function untilAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    signal.addEventListener("abort", abort);
    void promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    if (signal.aborted) abort();
  });
}
