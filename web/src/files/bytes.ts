const MOST_MIB = 64;

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MOST_MIB * 2 ** 20) {
    throw new Error(`${file.name} is larger than the ${MOST_MIB} MiB that this page can open.`);
  }
  return new Uint8Array(await file.arrayBuffer());
}

/** The browser encodes it, away from the page's thread. */
export function toBase64(data: Uint8Array | Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error ?? new Error("The data could not be encoded."));
    reader.readAsDataURL(new Blob([data as BlobPart]));
  });
}
