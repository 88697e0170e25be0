import type { NextStep } from "flipfive";
import type { JSX } from "preact";
import { Button } from "../ui/Button.tsx";
import { take } from "./match.ts";
import { offering } from "./offer.ts";
import type { Turn } from "./turn.ts";

/** The steps of an opening rule that are not taken on the board. */
export function OpeningSteps({ now, next }: { now: Turn; next: NextStep }): JSX.Element {
  const offer = offering.value;
  return (
    <>
      {next.swap && (
        <div class="row fill">
          <Button label="Swap colours" onClick={() => take(now, ["swap"])} />
          <Button label="Keep colours" onClick={() => take(now, ["keep"])} />
        </div>
      )}
      {next.declare && (
        <div class="row" role="group" aria-label="Number of fifth moves">
          {Array.from({ length: next.declare }, (_, index) => (
            <Button
              key={index}
              label={String(index + 1)}
              onClick={() => take(now, [{ declare: index + 1 }])}
            />
          ))}
        </div>
      )}
      {next.offer && (
        <div class="row">
          <p class="grow muted">
            {offer.length} of {next.offer.count} picked. Mirror images count as the same move.
          </p>
          <Button
            primary
            label="Offer these"
            disabled={offer.length !== next.offer.count}
            onClick={() => take(now, [{ offer }])}
          />
        </div>
      )}
    </>
  );
}
