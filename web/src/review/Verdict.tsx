import { Eye, ListPlus, RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { chancesOf } from "../engine/chances.ts";
import { lossText } from "../engine/phrases.ts";
import { startRetry } from "../practise/problem.ts";
import { playLine } from "../study/edits.ts";
import { REVIEW_MARKS } from "../study/judgement.ts";
import { goTo } from "../study/navigation.ts";
import { current } from "../study/state.ts";
import { Button } from "../ui/Button.tsx";
import { ChancesBar } from "../ui/ChancesBar.tsx";
import { betterMove, revealBetterMove } from "./review.ts";

/** What the review says of the move shown. */
export function Verdict(): JSX.Element {
  const { record, node } = current.value;
  const { review, parent } = node;
  if (!review || !parent) return <p class="verdict muted">Pick a move to see how good it was.</p>;
  const { move, score, best_score, opening, decisive, pv } = review;
  const mark = review.mark ? REVIEW_MARKS[review.mark] : undefined;
  const better = betterMove.value;
  const loss = lossText(record.facts.game, review.loss);
  const usual = opening ? "part of the opening" : better ? "playable" : "the best move";
  const addBetterLine = (): void => {
    goTo(parent);
    playLine(pv);
  };
  return (
    <div class="verdict stack">
      <p role="status" aria-label="Verdict">
        <b class={mark?.tone}>
          {node.number}. {move}
          {mark?.text} is {mark ? `a ${mark.spoken}` : usual}
        </b>{" "}
        ({score}).{" "}
        {better ? `${better} (${best_score}) is better by ${loss}.` : mark && `It costs ${loss}.`}
        {decisive && " This move lost the game."}
      </p>
      <ChancesBar game={record.facts.game} mover={review.colour} chances={chancesOf(review)} />
      <div class="row fill">
        {mark && (
          <Button
            primary
            icon={RotateCcw}
            label="Try it again"
            shortcut="T"
            onClick={() => startRetry(node)}
          />
        )}
        {(mark ?? better) && (
          <Button
            icon={better ? ListPlus : Eye}
            label={better ? "Add its line" : "Better move"}
            shortcut={better ? undefined : "H"}
            onClick={better ? addBetterLine : revealBetterMove}
          />
        )}
      </div>
    </div>
  );
}
