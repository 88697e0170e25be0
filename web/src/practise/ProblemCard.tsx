import { Eye, RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { lossText, resultText, side } from "../engine/phrases.ts";
import { isOver, PASS } from "../engine/position.ts";
import { Button } from "../ui/Button.tsx";
import { Warning } from "../ui/fields.tsx";
import { start } from "../ui/notices.ts";
import { type Problem, revealAnswer, tryAgain } from "./problem.ts";

export function ProblemCard({ shown }: { shown: Problem }): JSX.Element {
  const { stage, prompt, comment, hint } = shown;
  if (isOver(shown.start)) {
    return <Warning text="This game is over, so there is no move to find." />;
  }
  const tone = stage === "solved" ? "good" : stage === "wrong" ? "bad" : "";
  const hasFailed = stage === "wrong" || stage === "unsure";
  return (
    <>
      <div role="status" aria-label="Problem">
        <h2 class={`headline ${tone}`}>{headline(shown)}</h2>
        <p class="muted">{explanation(shown)}</p>
        <p class="prose">{comment ?? (shown.shown === shown.start && prompt)}</p>
        {hint && <p>The answer is {hint}.</p>}
      </div>
      <Warning text={shown.error} />
      <div class="row fill">
        <Button
          primary={hasFailed}
          icon={RotateCcw}
          label={hasFailed ? "Try again" : "Start again"}
          shortcut="T"
          disabled={shown.shown === shown.start}
          onClick={() => tryAgain(shown, hasFailed ? shown.asked : shown.start)}
        />
        <Button
          icon={Eye}
          label="Show the answer"
          shortcut="H"
          disabled={stage === "solved"}
          onClick={() => start(revealAnswer(shown))}
        />
      </div>
    </>
  );
}

function headline({ stage, move = "", wasHelped, asked: { state } }: Problem): string {
  return {
    asking: move
      ? `${move} is right. Go on`
      : `Find the best move for ${side(state.game, state.side)}`,
    judging: `Judging ${move}…`,
    wrong: `${move} is not it`,
    unsure: `The engine could not settle ${move} in time`,
    solved: `${move} is right. Solved${wasHelped ? ", with help" : ""}`,
  }[stage];
}

function explanation({ stage, attempt, shown: { state } }: Problem): string {
  if (state.result) return `${resultText(state)}.`;
  if (!attempt || (stage !== "wrong" && stage !== "asking")) return "";
  const { reply, loss, correct } = attempt;
  return [
    correct === false && loss && `It costs ${lossText(state.game, loss)}.`,
    reply && (reply === PASS ? "The opponent has to pass." : `The reply is ${reply}.`),
  ]
    .filter(Boolean)
    .join(" ");
}
