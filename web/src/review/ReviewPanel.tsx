import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { counted } from "../engine/phrases.ts";
import { endProblem, problem } from "../practise/problem.ts";
import { ProblemCard } from "../practise/ProblemCard.tsx";
import { current } from "../study/state.ts";
import { Button } from "../ui/Button.tsx";
import { showDialog } from "../ui/dialogs.ts";
import { Graph } from "./Graph.tsx";
import "./review.css";
import { goToMistake, mainMoves, mistakesOf, retryNextMistake, running } from "./review.ts";
import { Starter } from "./Starter.tsx";
import { Verdict } from "./Verdict.tsx";

export function ReviewPanel(): JSX.Element {
  const { record } = current.value;
  const moves = mainMoves(record);
  const judged = moves.filter(({ review }) => review).length;
  const hasNoMistakes = mistakesOf(record).length === 0;
  if (problem.value) {
    return (
      <div class="stack padded">
        <ProblemCard shown={problem.value} />
        <div class="row fill">
          <Button label="Back to the review" onClick={endProblem} />
          <Button label="Next mistake" shortcut="N" onClick={retryNextMistake} />
        </div>
      </div>
    );
  }
  if (moves.length === 0) {
    return (
      <div class="stack padded">
        <h2 class="headline">Review a game</h2>
        <p class="muted">Open, drop or paste a record, and see where it was won and lost.</p>
        <Button primary label="Open a game" onClick={() => showDialog("open")} />
      </div>
    );
  }
  return (
    <div class="stack padded">
      {(running.value || judged < moves.length) && (
        <Progress judged={judged} total={moves.length} />
      )}
      {judged > 0 && (
        <>
          <Graph />
          <div class="row fill">
            <Button
              icon={ChevronLeft}
              label="Previous mistake"
              shortcut="P"
              disabled={hasNoMistakes}
              onClick={() => goToMistake(-1)}
            />
            <Button
              icon={ChevronRight}
              label="Next mistake"
              shortcut="N"
              disabled={hasNoMistakes}
              onClick={() => goToMistake(1)}
            />
          </div>
          <Verdict />
        </>
      )}
    </div>
  );
}

function Progress({ judged, total }: { judged: number; total: number }): JSX.Element {
  const run = running.value;
  if (!run) {
    return (
      <>
        <p class="muted">
          {judged > 0
            ? `${judged} of ${counted(total, "move")} judged.`
            : `The engine judges the ${counted(total, "move")} of the main line, and marks the mistakes.`}
        </p>
        <Starter label="Start the review" />
      </>
    );
  }
  const isOther = run.record !== current.value.record;
  return (
    <div class="row">
      <label class="grow muted">
        {isOther ? "Reviewing another game" : "Reviewing"}: {run.done} of {run.total}
        <progress max={run.total} value={run.done} />
      </label>
      <Button label="Stop" onClick={run.stop} />
    </div>
  );
}
