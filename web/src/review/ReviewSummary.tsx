import type { Colour } from "flipfive";
import type { JSX } from "preact";
import { capitalised, lossUnit, side } from "../engine/phrases.ts";
import { REVIEW_MARKS } from "../study/judgement.ts";
import { goTo } from "../study/navigation.ts";
import { current } from "../study/state.ts";
import type { MoveNode } from "../study/tree.ts";
import { Button } from "../ui/Button.tsx";
import { mainMoves, running } from "./review.ts";
import { Starter } from "./Starter.tsx";

/** Each side's totals. */
export function ReviewSummary(): JSX.Element | null {
  const { record } = current.value;
  const { game } = record.facts;
  const moves = mainMoves(record);
  if (!moves.some(({ review }) => review)) return null;
  const colours: Colour[] = ["black", "white"];
  const free = (colour: Colour): NonNullable<MoveNode["review"]>[] =>
    moves.flatMap(({ review }) => (review?.colour === colour && !review.opening ? [review] : []));
  const meanLoss = (colour: Colour): string =>
    (free(colour).reduce((sum, { loss }) => sum + loss, 0) / (free(colour).length || 1)).toFixed(1);
  const decisive = moves.find(({ review }) => review?.decisive);
  return (
    <section class="card stack padded" aria-label="Summary">
      <table class="summary">
        <thead>
          <tr>
            <th>Summary</th>
            {colours.map((colour) => (
              <th key={colour}>{side(game, colour)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Object.entries(REVIEW_MARKS).map(([name, { text, spoken, tone }]) => (
            <tr key={name}>
              <th>
                {capitalised(spoken)}s <b class={tone}>{text}</b>
              </th>
              {colours.map((colour) => (
                <td key={colour}>{free(colour).filter(({ mark }) => mark === name).length}</td>
              ))}
            </tr>
          ))}
          <tr>
            <th>Mean loss, in {lossUnit(game)}s</th>
            {colours.map((colour) => (
              <td key={colour}>{meanLoss(colour)}</td>
            ))}
          </tr>
        </tbody>
      </table>
      {decisive && (
        <Button
          label={`The game was lost at move ${decisive.number}`}
          onClick={() => goTo(decisive)}
        />
      )}
      {!running.value && moves.every(({ review }) => review) && <Starter label="Review again" />}
    </section>
  );
}
