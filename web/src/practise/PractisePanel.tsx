import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted, side } from "../engine/phrases.ts";
import { isOver } from "../engine/position.ts";
import { selectGame } from "../study/navigation.ts";
import { current, position } from "../study/state.ts";
import { Button } from "../ui/Button.tsx";
import { showDialog } from "../ui/dialogs.ts";
import { Switch } from "../ui/fields.tsx";
import { start } from "../ui/notices.ts";
import { startDrill } from "./drill.ts";
import { DrillCard } from "./DrillCard.tsx";
import { drill, isDoingProblems, practice } from "./practice.ts";
import { endProblem, poseShownPosition, problem } from "./problem.ts";
import { ProblemCard } from "./ProblemCard.tsx";

function stop(): void {
  practice.value = undefined;
  endProblem();
}

export function PractisePanel(): JSX.Element {
  const isBusy = Boolean(drill.value ?? problem.value);
  return (
    <div class="stack padded">
      {drill.value && <DrillCard task={drill.value} />}
      {problem.value && <ProblemCard shown={problem.value} />}
      {isDoingProblems.value && problem.value && <ProblemSteps />}
      {isBusy ? <Button label="Stop practising" onClick={stop} /> : <Choices />}
    </div>
  );
}

function ProblemSteps(): JSX.Element {
  const { study, number } = current.value;
  const { total, solved } = study;
  return (
    <>
      <label class="muted">
        Problem {number} of {total} · {solved.length} solved
        <progress max={total} value={solved.length} />
      </label>
      <div class="row fill">
        <Button
          icon={ChevronLeft}
          label="Previous problem"
          shortcut="P"
          disabled={number === 1}
          onClick={() => start(selectGame(number - 1))}
        />
        <Button
          primary={problem.value?.stage === "solved"}
          icon={ChevronRight}
          label="Next problem"
          shortcut="N"
          disabled={number === total}
          onClick={() => start(selectGame(number + 1))}
        />
      </div>
    </>
  );
}

function Choices(): JSX.Element {
  const { study, record, node } = current.value;
  const [isFromHere, setFromHere] = useState(false);
  const from = isFromHere ? node : record.root;
  return (
    <>
      <h2 class="headline">Drill your lines</h2>
      <p class="muted">
        {from.children.length > 0
          ? "The page plays the other side's moves from this tree, and says when you leave it."
          : "There are no moves to drill. Open a repertoire, or enter one under Analyse."}
      </p>
      <Switch label="Start from the position shown" value={isFromHere} onChange={setFromHere} />
      <div class="row fill">
        {(["black", "white"] as const).map((colour) => (
          <Button
            key={colour}
            label={`Drill as ${side(record.facts.game, colour)}`}
            disabled={from.children.length === 0}
            onClick={() => startDrill(colour, from)}
          />
        ))}
      </div>
      <hr />
      <h2 class="headline">Solve problems</h2>
      <p class="muted">Find the best move. The engine judges it, and defends.</p>
      <div class="row fill">
        {study.source || study.total > 1 ? (
          <Button
            label={`Work through ${counted(study.total, "problem")}`}
            onClick={() => {
              practice.value = undefined;
              practice.value = { kind: "problems", study };
            }}
          />
        ) : (
          <Button label="Open problems" onClick={() => showDialog("open")} />
        )}
        <Button
          label="Try this position"
          disabled={isOver(position.value)}
          onClick={poseShownPosition}
        />
      </div>
    </>
  );
}
