import { Check, ChevronLeft, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { capitalised, counted, players, resultName } from "../engine/phrases.ts";
import { isDoingProblems } from "../practise/practice.ts";
import { selectGame } from "../study/navigation.ts";
import { current } from "../study/state.ts";
import { readHeaders } from "../study/study.ts";
import { IconButton } from "../ui/Button.tsx";
import { Warning } from "../ui/fields.tsx";
import { start } from "../ui/notices.ts";
import { useAnswer } from "../ui/use-answer.ts";

const PAGE = 50;

/** The games of a study that has several, a page at a time. */
export function GameList(): JSX.Element {
  const { study, number: shown } = current.value;
  const { source, total } = study;
  const noun = isDoingProblems.value ? "problem" : "game";
  const pageOfShown = shown - ((shown - 1) % PAGE);
  const [paged, setFirst] = useState(pageOfShown);
  useEffect(() => setFirst(pageOfShown), [study, pageOfShown]);
  const first = paged <= total ? paged : 1;
  const last = Math.min(total, first + PAGE - 1);
  const { value: read, error } = useAnswer(
    async () => (source ? (await readHeaders(source, first, PAGE)).games : []),
    [source, first],
  );

  const row = (number: number): JSX.Element => {
    const game = read?.[number - first];
    const header = study.records.get(number)?.facts.header ?? game?.summary?.header;
    const occasion = [header?.event, header?.date].filter(Boolean).join(" · ");
    return (
      <li key={number}>
        <button
          class="list-button"
          aria-current={number === shown}
          onClick={() => start(selectGame(number))}
        >
          <span class="muted game-number">{number}</span>
          <span class="grow one-line">
            {game?.error ? "Cannot be read" : (players(header) ?? `${capitalised(noun)} ${number}`)}
            <small class="one-line">{game?.error ?? occasion}</small>
          </span>
          {study.solved.includes(number) && <Check class="good" role="img" aria-label="solved" />}
          {noun === "game" && <span class="muted game-number">{resultName(header?.result)}</span>}
        </button>
      </li>
    );
  };

  return (
    <section class="card game-list" aria-label="Games">
      <div class="row">
        <h2 class="grow">{counted(total, noun)}</h2>
        {total > PAGE && (
          <>
            <input
              type="number"
              min={1}
              max={total}
              aria-label="Game number"
              value={shown}
              onChange={({ currentTarget }) => {
                if (currentTarget.reportValidity())
                  start(selectGame(Number(currentTarget.value) || 1));
              }}
            />
            <IconButton
              icon={ChevronLeft}
              label="Earlier games"
              disabled={first === 1}
              onClick={() => setFirst(first - PAGE)}
            />
            <IconButton
              icon={ChevronRight}
              label="Later games"
              disabled={last === total}
              onClick={() => setFirst(first + PAGE)}
            />
          </>
        )}
      </div>
      <Warning text={error} />
      <ol class="list">{Array.from({ length: last - first + 1 }, (_, at) => row(first + at))}</ol>
    </section>
  );
}
