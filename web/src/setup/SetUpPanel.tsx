import type { JSX } from "preact";
import { side } from "../engine/phrases.ts";
import { type Draft, draft } from "../study/state.ts";
import { Button } from "../ui/Button.tsx";
import { Segments } from "../ui/fields.tsx";
import { start } from "../ui/notices.ts";
import { brush, changeDraft, finishSetUp, usualStart } from "./draft.ts";

export function SetUpPanel({ shown }: { shown: Draft }): JSX.Element {
  const sides = (["black", "white"] as const).map((it) => [it, side(shown.game, it)] as const);
  return (
    <div class="stack padded">
      <h2 class="headline">Set up a position</h2>
      <Segments
        label="A click makes a point"
        value={brush.value}
        options={[["cycle", "Each in turn"], ...sides, ["empty", "Empty"]]}
        onChange={(tool) => (brush.value = tool)}
      />
      <Segments
        label="Side to move"
        value={shown.side}
        options={sides}
        onChange={(colour) => changeDraft({ side: colour })}
      />
      <div class="row fill">
        <Button label="Clear the board" onClick={() => changeDraft({ black: [], white: [] })} />
        <Button label="Usual start" onClick={() => changeDraft(usualStart(shown))} />
      </div>
      <div class="row fill">
        <Button label="Cancel" onClick={() => (draft.value = undefined)} />
        <Button primary label="Use this position" onClick={() => start(finishSetUp(shown))} />
      </div>
    </div>
  );
}
