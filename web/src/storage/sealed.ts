// Everything that the browser keeps is JSON with a version and a checksum.

import CRC32 from "crc-32";

export const VERSION = 1;

export interface Sealed {
  version: number;
  checksum: number;
  text: string;
}

/** Its message finishes a sentence that starts with what was being read. */
export class Unreadable extends Error {
  readonly isNewer: boolean;

  constructor(isNewer: boolean) {
    super(isNewer ? "was kept by a newer version of flipfive" : "is damaged");
    this.isNewer = isNewer;
  }
}

export function seal(value: unknown): Sealed {
  const text = JSON.stringify(value);
  return { version: VERSION, checksum: CRC32.str(text), text };
}

/** Why something that was stored cannot be read, if it cannot. */
export function faultOf(stored: unknown): Unreadable | undefined {
  const { version, checksum, text } = (stored ?? {}) as Partial<Record<keyof Sealed, unknown>>;
  if (typeof version === "number" && version > VERSION) return new Unreadable(true);
  const isWhole = version === VERSION && typeof text === "string" && checksum === CRC32.str(text);
  return isWhole ? undefined : new Unreadable(false);
}

/** What was sealed. The checksum vouches that it has the type that was written. */
export function unseal(stored: unknown): unknown {
  const fault = faultOf(stored);
  if (fault) throw fault;
  return JSON.parse((stored as Sealed).text);
}
