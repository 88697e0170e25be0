// Which dialog is open.

import { signal } from "@preact/signals";

export type DialogName = "new" | "open" | "save" | "share" | "settings";

export const openDialog = signal<DialogName>();

export function showDialog(name: DialogName): void {
  openDialog.value = name;
}

export function closeDialog(): void {
  openDialog.value = undefined;
}
