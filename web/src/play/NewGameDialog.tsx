import type { Colour } from "flipfive";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { engine, gameInfo } from "../engine/engine.ts";
import { side } from "../engine/phrases.ts";
import { replaceStudy } from "../files/replace.ts";
import { changeSettings, settings } from "../storage/settings.ts";
import { newRecord } from "../study/record.ts";
import { record, selectionOf } from "../study/state.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { closeDialog } from "../ui/dialogs.ts";
import { Segments, Select, Warning } from "../ui/fields.tsx";
import { messageOf } from "../ui/notices.ts";
import { LEVELS } from "./levels.ts";
import { newGame } from "./match.ts";

export function NewGameDialog(): JSX.Element {
  const { facts, match } = record.value;
  const [game, setGame] = useState(facts.game);
  const [size, setSize] = useState(facts.size);
  const [opponent, setOpponent] = useState<"engine" | "friend" | "none">(
    match?.opponent ?? "engine",
  );
  const [human, setHuman] = useState<Colour>("black");
  const [wantedRule, setRule] = useState(match?.rule);
  const [error, setError] = useState<string>();
  const { level } = settings.value;
  const { sizes, aim } = gameInfo(game);
  const rules = engine.info.opening_rules
    .filter((it) => it.games.includes(game) && it.sizes.includes(size))
    .map(({ name }) => name);
  const rule = rules.find((name) => name === wantedRule);

  function begin(): void {
    const variant = { game, size };
    const begun =
      opponent === "none"
        ? replaceStudy(selectionOf(newRecord(variant)), "analyse")
        : newGame(variant, { opponent, level, human, rule });
    begun.catch((failure: unknown) => setError(messageOf(failure)));
  }

  return (
    <Dialog title="New game" onClose={closeDialog}>
      <div class="row fill">
        <Select
          label="Game"
          value={game}
          options={engine.info.games.map(({ name, title }) => [name, title])}
          onChange={(name) => {
            setGame(name);
            setSize(gameInfo(name).usual_size);
          }}
        />
        <Select
          label="Size"
          value={size}
          options={sizes.map((it) => [it, `${it}×${it}`])}
          onChange={setSize}
        />
      </div>
      <p class="muted">{aim}</p>
      <Segments
        label="Opponent"
        value={opponent}
        options={[
          ["engine", "The engine"],
          ["friend", "A friend"],
          ["none", "None, to study"],
        ]}
        onChange={setOpponent}
      />
      {opponent !== "none" && rules.length > 0 && (
        <Select
          label="Opening rule"
          value={rule}
          options={[[undefined, "None"], ...rules.map((name) => [name, name] as const)]}
          onChange={setRule}
        />
      )}
      {opponent === "engine" && (
        <div class="row fill">
          <Segments
            label="You play"
            value={human}
            options={[
              ["black", rule ? "First" : side(game, "black")],
              ["white", rule ? "Second" : side(game, "white")],
            ]}
            onChange={setHuman}
          />
          <Select
            label="Strength"
            value={level}
            options={LEVELS}
            onChange={(chosen) => changeSettings({ level: chosen })}
          />
        </div>
      )}
      <Warning text={error} />
      <Button primary label="Start" onClick={begin} />
    </Dialog>
  );
}
