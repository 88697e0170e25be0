import type { RequestError } from "./schema.js";

/** A request that the engine refused, or could not carry out. An abort is never one of these. */
export class FlipfiveError extends Error {
  override readonly name = "FlipfiveError";
  /** `method` and `params` mean that the request was wrong, and `failed` that it was not. */
  readonly kind: RequestError["kind"];
  /** The part of the request that is wrong, such as `moves[3]`. */
  readonly field: string | undefined;
  /** The number of the illegal move, from 1. */
  readonly move_number: number | undefined;

  constructor(error: RequestError, options?: ErrorOptions) {
    super(error.message, options);
    this.kind = error.kind;
    this.field = error.field;
    this.move_number = error.move_number;
  }
}

/** The error for something that went wrong around a sound request. */
export function failure(message: string, cause?: unknown): FlipfiveError {
  return cause instanceof Error
    ? new FlipfiveError({ kind: "failed", message: `${message}: ${cause.message}` }, { cause })
    : new FlipfiveError({ kind: "failed", message });
}
