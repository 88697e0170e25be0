// The collection that the explorer searches. The browser keeps a copy of its files.

import { signal } from "@preact/signals";
import type { CollectAnswer } from "flipfive";
import { engine } from "../engine/engine.ts";
import { bytesOf, toBase64 } from "../files/bytes.ts";
import { replaceStudy } from "../files/replace.ts";
import { database } from "../storage/database.ts";
import { seal, Unreadable, unseal } from "../storage/sealed.ts";
import { isBlank, newRecord } from "../study/record.ts";
import { mode, requireNoDraft, selection, selectionOf } from "../study/state.ts";
import type { Assumptions, Source } from "../study/study.ts";
import { closeDialog } from "../ui/dialogs.ts";
import { messageOf, notify } from "../ui/notices.ts";

interface Description {
  names: string[];
  assumptions: Assumptions;
}

export interface Collection extends CollectAnswer {
  names: string[];
}

export const collection = signal<Collection>();
export const isCollecting = signal(false);

function release(): void {
  const id = collection.peek()?.collection;
  if (id) engine.request("forget", { collection: id }).catch(() => undefined);
}

async function collect(
  files: Uint8Array[],
  { names, assumptions }: Description,
): Promise<Collection> {
  isCollecting.value = true;
  try {
    const encoded = await Promise.all(files.map(toBase64));
    const named = encoded.map((data, index) => ({ data, name: names[index] }));
    const answer = await engine.request("collect", { files: named, ...assumptions });
    release();
    return (collection.value = { ...answer, names });
  } finally {
    isCollecting.value = false;
  }
}

export async function openCollection(chosen: File[], assumptions: Assumptions = {}): Promise<void> {
  const files = await Promise.all(chosen.map(bytesOf));
  await open(files, { names: chosen.map(({ name }) => name), assumptions });
}

/** Makes the file that a study came from the collection. */
export function exploreSource({ data, options }: Source, name: string): Promise<void> {
  const { game, size, encoding } = options;
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  return open([bytes], { names: [options.name ?? name], assumptions: { game, size, encoding } });
}

async function open(files: Uint8Array[], description: Description): Promise<void> {
  requireNoDraft();
  const { variants } = await collect(files, description);
  try {
    await (await database()).put("collection", { ...seal(description), files }, "open");
  } catch (error) {
    const text = `This browser could not keep the collection for next time: ${messageOf(error)}`;
    notify({ kind: "problem", text });
  }
  closeDialog();
  mode.value = "explore";
  const [commonest] = variants;
  if (commonest && !selection.peek().study.unsaved && isBlank(selection.peek().record)) {
    await replaceStudy(selectionOf(newRecord(commonest)), "explore");
  }
}

let isRestored = false;

/** Reads the collection of an earlier visit, when it is first needed. */
export async function restoreCollection(): Promise<void> {
  if (isRestored || collection.peek()) return;
  isRestored = true;
  const stored = await database().then(
    (db) => db.get("collection", "open"),
    () => undefined,
  );
  try {
    if (stored) await collect(stored.files, unseal(stored) as Description);
  } catch (error) {
    const cause = error instanceof Unreadable ? error.message : `is damaged (${messageOf(error)})`;
    throw new Error(`The collection of your last visit ${cause}. Opening another replaces it.`, {
      cause: error,
    });
  }
}

export async function closeCollection(): Promise<void> {
  release();
  collection.value = undefined;
  isRestored = true;
  await (await database()).delete("collection", "open");
}
