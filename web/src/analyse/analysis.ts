// Live analysis of the position shown.

import { computed, effect, signal } from "@preact/signals";
import type { Line, Report } from "flipfive";
import { engine, gameInfo, hasSearched } from "../engine/engine.ts";
import { isOver, type Position } from "../engine/position.ts";
import { settings } from "../storage/settings.ts";
import { draft, mode, position } from "../study/state.ts";
import { messageOf } from "../ui/notices.ts";
import { isSolving } from "./solver.ts";

/** A search ends by itself, to spare the battery, unless the user asks for more. */
const USUAL_TIME_MS = 15_000;
const EVERY_MOVE = 1000;

interface Analysis {
  position: Position;
  report?: Report;
  isRunning: boolean;
  error?: string;
}

const latest = signal<Analysis>();
const unlimited = signal<Position>();

export const isAnalysing = computed(
  () => settings.value.analysis && mode.value === "analyse" && !draft.value,
);

/** It is always that of the position shown. */
export const analysis = computed(() =>
  isAnalysing.value && latest.value?.position === position.value ? latest.value : undefined,
);

/** The line that the pointer or the focus is on. */
export const previewed = signal<{ position: Position; line: Line }>();

const distinct = computed(() => settings.value.distinct && isStones(position.value));
const lines = computed(() =>
  settings.value.values && !isStones(position.value) ? EVERY_MOVE : settings.value.lines,
);

export function isStones({ state }: Position): boolean {
  return gameInfo(state.game).style === "stones";
}

export function goDeeper(): void {
  unlimited.value = position.peek();
}

export function hasTimeLimit(): boolean {
  return unlimited.value !== position.value;
}

export function startAnalysis(): void {
  effect(() => {
    const shown = position.value;
    if (!isAnalysing.value || isSolving.value || isOver(shown)) return;
    const controller = new AbortController();
    const { signal } = controller;
    const move_time = hasTimeLimit() ? USUAL_TIME_MS : 0;
    const options = { lines: lines.value, distinct: distinct.value, move_time, signal };
    let report: Report | undefined;
    const publish = (isRunning: boolean, error?: string): void => {
      if (!signal.aborted) latest.value = { position: shown, report, isRunning, error };
    };
    const run = async (): Promise<void> => {
      for await (report of engine.analyse(shown.fields, options)) {
        hasSearched.value = true;
        publish(true);
      }
    };
    run().then(
      () => publish(false),
      (error: unknown) => publish(false, messageOf(error)),
    );
    return () => controller.abort();
  });
}
