import { engine } from "../engine/engine.ts";
import type { Options } from "../ui/fields.tsx";

const NOTES: Partial<Record<number, string>> = {
  1: " (easiest)",
  [engine.info.levels]: " (strongest)",
};

export const LEVELS: Options<number> = Array.from({ length: engine.info.levels }, (_, index) => [
  index + 1,
  `Level ${index + 1}${NOTES[index + 1] ?? ""}`,
]);
