import type { Colour, ExploreAnswer, Results } from "flipfive";
import type { JSX } from "preact";
import { percent, side } from "../engine/phrases.ts";
import { playLine } from "../study/edits.ts";
import { record } from "../study/state.ts";
import { ShareBar } from "../ui/ShareBar.tsx";

export function NextMoves({ answer }: { answer: ExploreAnswer }): JSX.Element {
  const { game } = record.value.facts;
  return (
    <table class="next-moves" aria-label="Next moves">
      <thead>
        <tr>
          <th>Move</th>
          <th>Games</th>
          <th>
            {side(game, "black")} · draw · {side(game, "white")}
          </th>
        </tr>
      </thead>
      <tbody>
        {answer.moves.map((it) => (
          // The button's own click comes here too.
          <tr key={it.move} onClick={() => playLine([it.move])}>
            <th>
              <button>
                <b>{[it.move, ...it.mirror_images].slice(0, 2).join(" = ")}</b>{" "}
                {it.opening !== answer.opening && <small class="muted">{it.opening}</small>}
              </button>
            </th>
            <td>{it.games.toLocaleString("en")}</td>
            <td>
              <ResultBar game={game} mover={answer.side} results={it} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function ResultBar(props: { game: string; mover: Colour; results: Results }): JSX.Element {
  const { game, mover, results } = props;
  const { wins, draws, losses } = results;
  const known = wins + draws + losses;
  if (known === 0) return <span class="muted">No results</span>;
  const [black, white] = mover === "black" ? [wins, losses] : [losses, wins];
  const shares = (["black", "draw", "white"] as const).map((part) => {
    const rate = { black, draw: draws, white }[part] / known;
    return { part, rate, text: percent(rate) };
  });
  const label = `${side(game, "black")} ${black}, draws ${draws}, ${side(game, "white")} ${white}`;
  return <ShareBar shares={shares} label={label} />;
}
