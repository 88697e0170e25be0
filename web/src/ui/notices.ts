// Messages to the user, which show at the foot of the page.

import { signal } from "@preact/signals";

export interface Notice {
  /** A problem stays until it is dismissed. Other notices go by themselves. */
  kind: "problem" | "info";
  text: string;
  action?: { label: string; run: () => void };
  stays?: boolean;
}

const SHOWN_FOR_MS = 5000;
const MOST_SHOWN = 4;

export const notices = signal<readonly Notice[]>([]);

export function notify(notice: Notice): void {
  const others = notices.peek().filter(({ text }) => text !== notice.text);
  notices.value = [...others, notice].slice(-MOST_SHOWN);
  if (notice.kind === "info" && !notice.stays) setTimeout(() => dismiss(notice), SHOWN_FOR_MS);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function inform(text: string): void {
  notify({ kind: "info", text });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}

/** Shows what went wrong. A task that was called off is no problem. */
export function report(error: unknown): void {
  if (error instanceof Error && error.name === "AbortError") return;
  notify({ kind: "problem", text: messageOf(error) });
}

/** Lets a task run on by itself, and shows its failure. */
export function start(task: Promise<unknown>): void {
  task.catch(report);
}
