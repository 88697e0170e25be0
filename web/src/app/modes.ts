import { type Mode, mode, requireNoDraft } from "../study/state.ts";
import { inform, messageOf } from "../ui/notices.ts";

export function switchMode(next: Mode): void {
  try {
    requireNoDraft();
    mode.value = next;
  } catch (error) {
    inform(messageOf(error));
  }
}
