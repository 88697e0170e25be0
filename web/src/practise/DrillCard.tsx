import { Eye } from "lucide-preact";
import type { JSX } from "preact";
import { counted, side } from "../engine/phrases.ts";
import { isMarkedBad } from "../study/judgement.ts";
import { cursor } from "../study/state.ts";
import { pointOf } from "../study/tree.ts";
import { Button } from "../ui/Button.tsx";
import {
  continuations,
  isLineClean,
  isUsersTurn,
  nextLine,
  resetDrill,
  showAnswer,
  slip,
  tally,
} from "./drill.ts";
import type { Drill } from "./practice.ts";

export function DrillCard({ task }: { task: Drill }): JSX.Element {
  const node = cursor.value;
  const { done = 0, total = 0 } = tally.value ?? {};
  const next = continuations(node, task);
  const isAtEnd = next.length === 0;
  const isFinished = isAtEnd && done === total;
  const { point, showsAnswer } = slip.value ?? {};
  const warning = node.children.find((child) => pointOf(child) === point && isMarkedBad(child));

  let headline = isUsersTurn(node, task)
    ? `Your move, as ${side(task.record.facts.game, task.colour)}`
    : "The other side moves…";
  if (point) headline = `${point} leaves your lines`;
  if (isAtEnd) headline = isFinished ? "All lines done" : "End of the line";

  return (
    <>
      <div role="status" aria-label="Drill">
        <h2 class={`headline ${point ? "bad" : isAtEnd ? "good" : ""}`}>{headline}</h2>
        {point && <p class="prose">{warning?.content.comment ?? "Try another move."}</p>}
        {showsAnswer && <p>Your lines go on with {next.map(pointOf).join(" or ")}.</p>}
        {isAtEnd && !isLineClean.value && <p>It had a slip, so it will come up again.</p>}
        {!point && <p class="prose muted">{node.content.comment}</p>}
      </div>
      <label class="muted">
        {done} of {counted(total, "line")} done
        <progress max={total} value={done} />
      </label>
      <div class="row fill">
        <Button
          icon={Eye}
          label="Show the move"
          shortcut="H"
          disabled={!isUsersTurn(node, task)}
          onClick={showAnswer}
        />
        <Button
          primary={isAtEnd}
          label={isFinished ? "Start over" : "Next line"}
          shortcut="N"
          onClick={() => (isFinished ? resetDrill : nextLine)(task)}
        />
      </div>
    </>
  );
}
