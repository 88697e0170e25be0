// The studies that the browser keeps. A tab only ever replaces the text that it last saw.

import type { Study } from "../study/study.ts";
import { database, type StudyRow } from "./database.ts";
import { faultOf, seal, type Unreadable, unseal, VERSION } from "./sealed.ts";
import { fromStored, hasProgress, type StoredStudy, toStored } from "./stored-study.ts";

/** How many studies with no unsaved edits and no progress stay in the list. */
const MOST_RECENT = 10;

interface Slot {
  id: string;
  /** What this tab last read or wrote there. */
  text?: string;
}

const slots = new WeakMap<Study, Slot>();

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

function slotOf(study: Study): Slot {
  const slot = slots.get(study) ?? { id: newId() };
  slots.set(study, slot);
  return slot;
}

export function idOf(study: Study): string {
  return slotOf(study).id;
}

/** Stores a study. If another tab has changed it meanwhile, this one becomes a copy. */
export async function writeStudy(study: Study): Promise<{ copied: boolean }> {
  const db = await database();
  const slot = slotOf(study);
  const transaction = db.transaction(["studies", "sources"], "readwrite");
  const studies = transaction.objectStore("studies");
  const write = async (): Promise<Slot & { copied: boolean }> => {
    const old = await studies.get(slot.id);
    const copied = old !== undefined && (old.version !== VERSION || old.text !== slot.text);
    const id = copied ? newId() : slot.id;
    const sealed = seal(toStored(study));
    const { name, unsaved, source } = study;
    await studies.put({ ...sealed, name, unsaved, updated: Date.now() }, id);
    if (source && (copied || !old)) await transaction.objectStore("sources").put(source.data, id);
    return { id, text: sealed.text, copied };
  };
  const [{ copied, ...written }] = await Promise.all([write(), transaction.done]);
  slots.set(study, written);
  return { copied };
}

export async function readStudy(id: string): Promise<Study> {
  const db = await database();
  const [row, data] = await Promise.all([db.get("studies", id), db.get("sources", id)]);
  const study = fromStored(unseal(row) as StoredStudy, data);
  slots.set(study, { id, text: row?.text });
  return study;
}

export interface ListedStudy extends Pick<StudyRow, "name" | "updated" | "unsaved"> {
  id: string;
  fault: Unreadable | undefined;
  /** The row as it is stored, for rescuing one that cannot be read. */
  stored: unknown;
}

/** The newest comes first. */
export async function listStudies(): Promise<ListedStudy[]> {
  const { store } = (await database()).transaction("studies");
  const [ids, rows] = await Promise.all([store.getAllKeys(), store.getAll()]);
  const listed = ids.map((id, index): ListedStudy => {
    const stored: unknown = rows[index];
    const { name, updated, unsaved } = (stored ?? {}) as Partial<Record<string, unknown>>;
    return {
      id,
      name: typeof name === "string" ? name : "A study",
      updated: typeof updated === "number" ? updated : 0,
      unsaved: unsaved !== false,
      fault: faultOf(stored),
      stored,
    };
  });
  return listed.sort((a, b) => b.updated - a.updated);
}

/** Deletes a study, if its stored text is still `text`. */
async function remove(id: string, text: unknown): Promise<void> {
  const names = ["studies", "sources", "views"] as const;
  const transaction = (await database()).transaction(names, "readwrite");
  const row = await transaction.objectStore("studies").get(id);
  if (row?.text !== text) return;
  const deletions = names.map((name) => transaction.objectStore(name).delete(id));
  await Promise.all([...deletions, transaction.done]);
}

/** Browsers have locks only on secure pages. */
const locks = navigator.locks as LockManager | undefined;

/** Tells other tabs that this one shows a study, until the function that is returned is called. */
export function claim(id: string): () => void {
  const claimed = new AbortController();
  const released = new Promise((resolve) => claimed.signal.addEventListener("abort", resolve));
  void locks?.request(`flipfive ${id}`, { mode: "shared" }, () => released);
  return () => claimed.abort();
}

async function tabsShowing(id: string): Promise<number> {
  const held = (await locks?.query())?.held ?? [];
  return held.filter(({ name }) => name === `flipfive ${id}`).length;
}

/** Deletes the study that this tab shows, unless another tab shows it too or has changed it. */
export async function discardStudy(study: Study): Promise<void> {
  const { id, text } = slotOf(study);
  if ((await tabsShowing(id)) <= 1) await remove(id, text);
}

export async function deleteListed({ id, name, stored }: ListedStudy): Promise<void> {
  if ((await tabsShowing(id)) > 0) throw new Error(`${name} is open in a tab.`);
  await remove(id, (stored as Partial<StudyRow> | null)?.text);
}

/** The study that was made from this very file, if it has progress and no edits. */
export async function studyOfFile(
  name: string,
  data: Uint8Array,
): Promise<ListedStudy | undefined> {
  for (const listed of await listStudies()) {
    if (listed.name !== name || listed.fault) continue;
    const stored = unseal(listed.stored) as StoredStudy;
    if (!hasProgress(stored) || stored.records.some(({ edited }) => edited)) continue;
    const source = await (await database()).get("sources", listed.id);
    if (source?.length === data.length && data.every((byte, at) => byte === source[at]))
      return listed;
  }
  return undefined;
}

/** Forgets the oldest of the studies that have nothing but what a file has too. */
export async function pruneStudies(): Promise<void> {
  const saved = (await listStudies()).filter(
    ({ unsaved, fault, stored }) =>
      !unsaved && !fault && !hasProgress(unseal(stored) as StoredStudy),
  );
  for (const old of saved.slice(MOST_RECENT)) {
    if ((await tabsShowing(old.id)) === 0) await deleteListed(old);
  }
}
