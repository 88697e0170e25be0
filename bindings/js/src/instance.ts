// The JavaScript side of the module's interface. `wasm/imports.rs` is the other.

import type { RequestError } from "./schema.js";

/** What the module says. `wasm/imports.rs` has the same numbers. */
const Output = { answer: 0, error: 1, progress: 2, failure: 3, weightsWanted: 4 } as const;

/** How a call into the module ended. */
export type Outcome =
  | { type: "answer"; json: string }
  | { type: "error"; error: RequestError }
  /** The request is to be sent again with this file. */
  | { type: "weightsWanted"; name: string };

/** What a search asks of the thread that runs it. */
export interface SearchHost {
  weights: Map<string, Uint8Array>;
  onProgress(json: string): void;
  /** It may give a promise only where the module can be suspended. */
  isStopWanted(): boolean | Promise<boolean>;
}

interface Exports {
  memory: WebAssembly.Memory;
  start: (seed: bigint) => void;
  answer: () => void;
}

/** JavaScript Promise Integration, which lets WebAssembly wait for a promise. */
interface Jspi {
  Suspending: new (function_: () => unknown) => WebAssembly.ImportValue;
  promising(function_: () => void): () => Promise<void>;
}

export const jspi = "Suspending" in WebAssembly ? (WebAssembly as unknown as Jspi) : undefined;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The module at work. A call that traps spoils its memory, so the next call gets a new instance. */
export class Instance {
  readonly #module: WebAssembly.Module;
  readonly #host: SearchHost | undefined;
  #exports: Exports | undefined;
  #inputs: Uint8Array[] = [];
  #outcome: Outcome | undefined;

  /** Without a host it answers only the requests that do not search, by `answerSync`. */
  constructor(module: WebAssembly.Module, host?: SearchHost) {
    this.#module = module;
    this.#host = host;
  }

  answerSync(method: string, params: string, hash = ""): Outcome {
    try {
      this.#begin(method, params, hash).answer();
      return this.#end();
    } catch (error) {
      return this.#discard(error);
    }
  }

  async answer(method: string, params: string, hash: string): Promise<Outcome> {
    if (!jspi) return this.answerSync(method, params, hash);
    try {
      await jspi.promising(this.#begin(method, params, hash).answer)();
      return this.#end();
    } catch (error) {
      return this.#discard(error);
    }
  }

  #begin(...inputs: string[]): Exports {
    this.#outcome = undefined;
    this.#inputs = inputs.map((text) => encoder.encode(text));
    return (this.#exports ??= this.#instantiate());
  }

  #end(): Outcome {
    const outcome = this.#outcome;
    this.#outcome = undefined;
    return outcome ?? failed("the engine gave no answer");
  }

  #discard(error: unknown): Outcome {
    this.#exports = undefined;
    // They are the likeliest cause, if a server sent something else in their place.
    if (this.#outcome?.type !== "weightsWanted") this.#host?.weights.clear();
    return this.#outcome ?? failed(`the engine failed: ${String(error)}`);
  }

  #instantiate(): Exports {
    const bytes = (start: number, length: number): Uint8Array =>
      // Addresses come as signed numbers.
      new Uint8Array(exports.memory.buffer, start >>> 0, length >>> 0);
    const isStopWanted = (): boolean | Promise<boolean> => this.#host?.isStopWanted() ?? false;
    const host = {
      milliseconds: () => performance.now(),
      is_stop_wanted: jspi && this.#host ? new jspi.Suspending(isStopWanted) : isStopWanted,
      input_length: () => this.#inputs[0]?.length,
      take_input: (start: number) => {
        const input = this.#inputs.shift();
        if (input) bytes(start, input.length).set(input);
      },
      output: (kind: number, start: number, length: number) => {
        this.#receive(kind, decoder.decode(bytes(start, length)));
      },
    };
    const exports = new WebAssembly.Instance(this.#module, { host }).exports as unknown as Exports;
    exports.start(crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n);
    return exports;
  }

  #receive(kind: number, text: string): void {
    switch (kind) {
      case Output.answer:
        this.#outcome = { type: "answer", json: text };
        break;
      case Output.error:
        this.#outcome = { type: "error", error: JSON.parse(text) as RequestError };
        break;
      case Output.progress:
        this.#host?.onProgress(text);
        break;
      case Output.failure:
        this.#outcome = failed(text);
        break;
      case Output.weightsWanted:
        this.#inputs.unshift(this.#weights(text));
        break;
    }
  }

  /** The module cannot wait for a download, so without the file its call is cut off. */
  #weights(name: string): Uint8Array {
    const file = this.#host?.weights.get(name);
    if (file) return file;
    this.#outcome = { type: "weightsWanted", name };
    throw new Error(`${name} is not loaded`);
  }
}

function failed(message: string): Outcome {
  return { type: "error", error: { kind: "failed", message } };
}
