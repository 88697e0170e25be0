// The fifth moves that the person has picked so far for an offer.

import { computed, signal } from "@preact/signals";
import { turn, turnKey } from "./turn.ts";

const picks = signal<{ key: string | undefined; points: string[] }>();

export const offering = computed(() =>
  turn.value && picks.value?.key === turnKey.value ? (picks.value?.points ?? []) : [],
);

export function toggleOffer(point: string): void {
  const others = offering.peek().filter((other) => other !== point);
  const points = others.length < offering.peek().length ? others : [...others, point];
  picks.value = { key: turnKey.peek(), points };
}
