// What the collection has on the position shown.

import { computed, effect, signal } from "@preact/signals";
import type { Colour, ExploreAnswer, ExploreRequest } from "flipfive";
import { type Orientation, ORIENTATIONS, pointRows } from "../board/geometry.ts";
import { engine, gameInfo } from "../engine/engine.ts";
import type { Position } from "../engine/position.ts";
import { addGame } from "../files/replace.ts";
import { fromTree, positionAt } from "../study/record.ts";
import { mode, orientation, position } from "../study/state.ts";
import { endOfLine, lineFrom } from "../study/tree.ts";
import { messageOf, start } from "../ui/notices.ts";
import { collection, restoreCollection } from "./collection.ts";

const GAMES_AT_ONCE = 20;

/** The fields as they are typed. */
interface Filter {
  player: string;
  colour?: Colour;
  event: string;
  from: string;
  to: string;
}

export const NO_FILTER: Filter = { player: "", event: "", from: "", to: "" };
export const filter = signal(NO_FILTER);

/** A year that is half typed is no limit yet. */
function year(text: string): number | undefined {
  return /^\s*\d{4}\s*$/.test(text) ? Number(text) : undefined;
}

const request = computed((): ExploreRequest | undefined => {
  if (mode.value !== "explore" || !collection.value) return undefined;
  const { player, colour, event, from, to } = filter.value;
  return {
    ...position.value.fields,
    collection: collection.value.collection,
    ...(player.trim() && { player, colour }),
    ...(event.trim() && { event }),
    from_year: year(from),
    to_year: year(to),
  };
});

const latest = signal<{ asked: ExploreRequest; answer?: ExploreAnswer; error?: string }>();
const longerList = signal<{ asked: ExploreRequest | undefined; length: number }>();
const listLength = computed(
  () => (longerList.value?.asked === request.value && longerList.value?.length) || GAMES_AT_ONCE,
);

/** It is always that of the position shown. */
export const found = computed(() =>
  latest.value?.asked === request.value ? latest.value : undefined,
);

export function listMoreGames(): void {
  longerList.value = { asked: request.peek(), length: listLength.peek() + 2 * GAMES_AT_ONCE };
}

export function startExplorer(): void {
  mode.subscribe((activity) => activity === "explore" && start(restoreCollection()));
  effect(() => {
    const asked = request.value;
    if (!asked) return;
    const controller = new AbortController();
    const { signal } = controller;
    engine.request("explore", { ...asked, list: listLength.value }, { signal }).then(
      (answer) => (latest.value = { asked, answer }),
      (error: unknown) => signal.aborted || (latest.value = { asked, error: messageOf(error) }),
    );
    return () => controller.abort();
  });
}

/** The stones as the screen has them, row by row. */
function picture({ state: { game, size, stones } }: Position, view: Orientation): string {
  const points = pointRows(size, gameInfo(game).row_one_on_top, view).flat();
  return points.map((it) => [stones.black.includes(it), stones.white.includes(it)]).join();
}

/** Shows a listed game at the position that was asked about, turned so that it looks the same. */
export async function openListedGame(index: number): Promise<void> {
  const asked = request.peek();
  if (!asked) return;
  const before = picture(position.peek(), orientation.peek());
  const query = { ...asked, skip: index, list: 1, records: true };
  const [game] = (await engine.request("explore", query)).games;
  if (!game?.record) throw new Error("That game cannot be read.");
  const record = fromTree(game.record);
  const played = endOfLine(record.root).number - game.moves.length;
  const node = lineFrom(record.root).find(({ number }) => number === played) ?? record.root;
  const reached = positionAt(record, node);
  const view = [orientation.peek(), ...ORIENTATIONS].find((it) => picture(reached, it) === before);
  if ((await addGame(record, "explore", node)) && view) orientation.value = view;
}
