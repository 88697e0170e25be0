// Putting into JSON what it has no form for. Files go as base64.

/** The contents of a file. */
export type Bytes = Uint8Array | ArrayBuffer;

/** Base64 in one call, which keeps a large file from pausing a page. Node 20 lacks it. */
interface NativeBase64 {
  prototype: { toBase64?: (this: Uint8Array) => string };
  fromBase64?: (base64: string) => Uint8Array<ArrayBuffer>;
}
const native = Uint8Array as NativeBase64;

/** A call takes only so many arguments. */
const CHUNK = 8192;

export function toBase64(file: Bytes): string {
  const bytes = ArrayBuffer.isView(file) ? file : new Uint8Array(file);
  if (native.prototype.toBase64) return native.prototype.toBase64.call(bytes);
  let text = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    text += Reflect.apply(
      String.fromCharCode,
      null,
      bytes.subarray(start, start + CHUNK),
    ) as string;
  }
  return btoa(text);
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  if (native.fromBase64) return native.fromBase64(base64);
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** NaN and infinities go as text, which is refused. As `null` they would mean the default. */
export function toJson(params: object): string {
  return JSON.stringify(params, (_, value: unknown) =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value,
  );
}
