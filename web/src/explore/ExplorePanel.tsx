import { FolderOpen, Funnel, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { variantName } from "../engine/engine.ts";
import { counted } from "../engine/phrases.ts";
import { addGame } from "../files/replace.ts";
import { newRecord } from "../study/record.ts";
import { record, study } from "../study/state.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { FileButton, Warning } from "../ui/fields.tsx";
import { start } from "../ui/notices.ts";
import {
  closeCollection,
  type Collection,
  collection,
  exploreSource,
  isCollecting,
  openCollection,
} from "./collection.ts";
import "./explore.css";
import { FilterFields } from "./FilterFields.tsx";
import { FoundGames } from "./FoundGames.tsx";
import { NextMoves } from "./NextMoves.tsx";
import { filter, found, NO_FILTER } from "./search.ts";

export function ExplorePanel(): JSX.Element {
  if (isCollecting.value) {
    return (
      <label class="stack padded muted">
        Reading the games…
        <progress />
      </label>
    );
  }
  return collection.value ? <Explorer shown={collection.value} /> : <Invitation />;
}

function Invitation(): JSX.Element {
  const { source, total, name } = study.value;
  return (
    <div class="stack padded">
      <h2 class="headline">Explore a collection</h2>
      <p class="muted">
        See what was played in a position, by whom, and how it scored. Choose any files of games.
        With WTHOR's, choose its .JOU and .TRN files too, for the names.
      </p>
      <FileButton
        primary
        icon={FolderOpen}
        label="Open a collection"
        onFiles={(files) => start(openCollection(files))}
      />
      {source && total > 1 && (
        <Button label="Explore the open file" onClick={() => start(exploreSource(source, name))} />
      )}
    </div>
  );
}

function Explorer({ shown }: { shown: Collection }): JSX.Element {
  const { names, games, variants, warnings } = shown;
  const [isFiltering, setFiltering] = useState(filter.peek() !== NO_FILTER);
  const { answer, error } = found.value ?? {};
  const { game, size } = record.value.facts;
  const isOtherGame = !variants.some((it) => it.game === game && it.size === size);
  const close = (): void => {
    filter.value = NO_FILTER;
    start(closeCollection());
  };
  return (
    <>
      <div class="stack padded">
        <div class="row collection-row">
          <h2 class="grow one-line" title={names.join(", ")}>
            {counted(games, "game")}
            <small class="one-line muted">{names.join(", ")}</small>
          </h2>
          <Button
            icon={Funnel}
            label="Filter"
            pressed={isFiltering}
            onClick={() => {
              // A filter that is out of sight would mislead.
              filter.value = NO_FILTER;
              setFiltering(!isFiltering);
            }}
          />
          <IconButton icon={X} label="Close the collection" onClick={close} />
        </div>
        {warnings.length > 0 && (
          <details>
            <summary>{counted(warnings.length, "warning")} about the files</summary>
            <Warning text={warnings.join("\n")} />
          </details>
        )}
        {isFiltering && <FilterFields answer={answer} />}
        <Warning text={error} />
        {answer?.total === 0 && <p class="muted">No game matches here.</p>}
        {answer?.total === 0 &&
          isOtherGame &&
          variants.map((it) => (
            <Button
              key={variantName(it)}
              label={`Explore ${variantName(it)}`}
              onClick={() => start(addGame(newRecord(it), "explore"))}
            />
          ))}
      </div>
      <div class="findings">
        {answer && answer.moves.length > 0 && <NextMoves answer={answer} />}
        {answer && answer.total > 0 && <FoundGames answer={answer} />}
      </div>
    </>
  );
}
