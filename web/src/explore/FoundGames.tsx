import type { ExploreAnswer } from "flipfive";
import type { JSX } from "preact";
import { counted, players, resultName } from "../engine/phrases.ts";
import { Button } from "../ui/Button.tsx";
import { start } from "../ui/notices.ts";
import { listMoreGames, openListedGame } from "./search.ts";

export function FoundGames({ answer: { games, total } }: { answer: ExploreAnswer }): JSX.Element {
  return (
    <>
      <h3 class="muted">{counted(total, "game")} with this position</h3>
      <ol class="list" aria-label="Games with this position">
        {games.map((game, index) => (
          <li key={game.id}>
            <button class="list-button" onClick={() => start(openListedGame(index))}>
              <b class="line-move">{game.moves[0]}</b>
              <span class="grow one-line">
                {players(game) ?? `${game.file}, game ${game.number}`}
                <small class="one-line">
                  {[game.event, game.date].filter(Boolean).join(" · ")}
                </small>
              </span>
              <span class="muted game-number">{resultName(game.result)}</span>
            </button>
          </li>
        ))}
      </ol>
      {games.length < total && (
        <div class="stack padded">
          <Button label="More games" onClick={listMoreGames} />
        </div>
      )}
    </>
  );
}
