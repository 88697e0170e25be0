// Opens what is dropped or pasted on the page.

import { openCollection } from "../explore/collection.ts";
import { mode } from "../study/state.ts";
import { closeDialog } from "../ui/dialogs.ts";
import { report } from "../ui/notices.ts";
import { openFiles, openText } from "./open.ts";

async function receive(files: File[], text: string): Promise<void> {
  if (files.length > 0) await (mode.peek() === "explore" ? openCollection : openFiles)(files);
  else await openText(text);
}

function onTransfer(event: Event, transfer: DataTransfer | null): void {
  const files = [...(transfer?.files ?? [])];
  const text = transfer?.getData("text/plain") ?? "";
  const isInField = event.target instanceof Element && event.target.matches("input, textarea");
  if (files.length === 0 && (isInField || !text.trim())) return;
  event.preventDefault();
  receive(files, text).catch((error: unknown) => {
    // A dialog would cover the message.
    closeDialog();
    report(error);
  });
}

export function acceptDropsAndPastes(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => onTransfer(event, event.dataTransfer));
  addEventListener("paste", (event) => onTransfer(event, event.clipboardData));
}
