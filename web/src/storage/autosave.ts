// Writes the study to the browser's database after each change.

import { computed, effect, signal, untracked } from "@preact/signals";
import { revision, study } from "../study/state.ts";
import type { Study } from "../study/study.ts";
import { messageOf, notify } from "../ui/notices.ts";
import { claim, idOf, writeStudy } from "./studies.ts";

export const storageStatus = signal<"kept" | "writing" | "failed">("kept");

/** The id under which the study that is shown is kept. */
export const studyId = signal<string>();

const changed = new Set<Study>();
/** Studies that were just read, and need no writing until they change. */
const justRead = new WeakSet<Study>();
let writing: Promise<void> | undefined;
let hasFailed = false;

export function markAsRead(read: Study): void {
  justRead.add(read);
}

async function write(next: Study): Promise<void> {
  const { copied } = await writeStudy(next);
  if (next === study.peek()) studyId.value = idOf(next);
  if (!copied) return;
  const text = `Another tab has changed ${next.name} too. Both versions are kept, under Open.`;
  notify({ kind: "info", text, stays: true });
}

async function writeChanged(): Promise<void> {
  try {
    // A study that changes during its write is added again, and so is visited again.
    for (const next of changed) {
      changed.delete(next);
      const began = performance.now();
      await write(next);
      // A large study takes a while to write, so typing in it must not keep the page busy.
      const pause = Math.min(1000, 2 * (performance.now() - began));
      if (changed.size > 0) await new Promise((resolve) => setTimeout(resolve, pause));
    }
    storageStatus.value = "kept";
  } catch (error) {
    const text = `This browser could not keep your work, so save it to a file: ${messageOf(error)}`;
    if (!hasFailed) notify({ kind: "problem", text });
    storageStatus.value = "failed";
  }
  hasFailed = storageStatus.peek() === "failed";
  writing = undefined;
}

/** Waits for what is being written, and says whether all of it was kept. */
export async function settled(): Promise<boolean> {
  await writing;
  return !hasFailed;
}

export function startAutosave(): void {
  const edited = computed(() => ({ shown: study.value, revision: revision.value }));
  effect(() => {
    const { shown } = edited.value;
    untracked(() => {
      studyId.value = idOf(shown);
      if (justRead.delete(shown)) return;
      changed.add(shown);
      if (!hasFailed) storageStatus.value = "writing";
      writing ??= writeChanged();
    });
  });
  effect(() => (studyId.value ? claim(studyId.value) : undefined));
  addEventListener("beforeunload", (event) => {
    if (storageStatus.peek() !== "kept" && study.peek().unsaved) event.preventDefault();
  });
}
