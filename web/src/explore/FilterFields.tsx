import type { ExploreAnswer } from "flipfive";
import type { JSX } from "preact";
import { side } from "../engine/phrases.ts";
import { record } from "../study/state.ts";
import { Select, TextField } from "../ui/fields.tsx";
import { filter } from "./search.ts";

const MOST_NAMES = 6;

function listed(names: string[]): string {
  const others = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join("; ") + (others > 0 ? ` and ${others} more` : "");
}

export function FilterFields({ answer }: { answer: ExploreAnswer | undefined }): JSX.Element {
  const now = filter.value;
  const { game } = record.value.facts;
  const { players = [], other_players = [] } = answer ?? {};
  const text = (label: string, name: "player" | "event" | "from" | "to"): JSX.Element => (
    <TextField
      label={label}
      value={now[name]}
      onChange={(typed) => (filter.value = { ...now, [name]: typed })}
    />
  );
  return (
    <div class="filter">
      {text("Player", "player")}
      <Select
        label="Playing"
        value={now.colour}
        options={[
          [undefined, "Either side"],
          ["black", side(game, "black")],
          ["white", side(game, "white")],
        ]}
        onChange={(colour) => (filter.value = { ...now, colour })}
      />
      {text("Event name", "event")}
      <div class="row fill">
        {text("From year", "from")}
        {text("To year", "to")}
      </div>
      {players.length > 0 && (
        <p class="muted">
          Games of {listed(players.map(({ name }) => name))}.
          {other_players.length > 0 && ` Not of ${listed(other_players)}.`}
        </p>
      )}
    </div>
  );
}
