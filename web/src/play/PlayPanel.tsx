import { ChartLine, Cpu, Lightbulb, RotateCcw, Undo2, Users } from "lucide-preact";
import type { JSX } from "preact";
import { engine, gameInfo } from "../engine/engine.ts";
import { capitalised, resultText, side } from "../engine/phrases.ts";
import { isOver } from "../engine/position.ts";
import { startReview } from "../review/review.ts";
import { goTo } from "../study/navigation.ts";
import { isBlank } from "../study/record.ts";
import { cursor, position } from "../study/state.ts";
import { Button } from "../ui/Button.tsx";
import { showDialog } from "../ui/dialogs.ts";
import { Select, Warning } from "../ui/fields.tsx";
import { start } from "../ui/notices.ts";
import { actionText, announcement } from "./actions.ts";
import { LEVELS } from "./levels.ts";
import { newGame, playFromHere, rematch, setLevel, undo } from "./match.ts";
import { OpeningSteps } from "./OpeningSteps.tsx";
import { askForHint, failure, hint, think } from "./opponent.ts";
import { type Turn, turn, turnToUndoTo } from "./turn.ts";

const POPULAR_GAMES = ["reversi", "gomoku", "renju"];

export function PlayPanel(): JSX.Element {
  const now = turn.value;
  return (
    <div class="stack padded">
      {now && cursor.value === now.latest ? <InPlay now={now} /> : <NotInPlay now={now} />}
    </div>
  );
}

function NotInPlay({ now }: { now: Turn | undefined }): JSX.Element {
  const disabled = isOver(position.value);
  return (
    <>
      {now && <Button primary label="Back to the game" onClick={() => goTo(now.latest)} />}
      <h2>Play on from this position</h2>
      <div class="row fill">
        <Button
          icon={Cpu}
          label="Against the engine"
          disabled={disabled}
          onClick={() => playFromHere("engine")}
        />
        <Button
          icon={Users}
          label="Against a friend"
          disabled={disabled}
          onClick={() => playFromHere("friend")}
        />
      </div>
      {!now && <Button label="New game" onClick={() => showDialog("new")} />}
    </>
  );
}

function InPlay({ now }: { now: Turn }): JSX.Element {
  const { match, opening, isEngines } = now;
  const over = isOver(now.position);
  return (
    <>
      <div role="status" aria-label="Turn">
        <h2 class="headline">{headline(now)}</h2>
        <p class="muted">{detail(now)}</p>
        <Hint />
      </div>
      <Warning text={failure.value} />
      {failure.value && <Button label="Try again" onClick={think} />}
      {opening?.next && !isEngines && <OpeningSteps now={now} next={opening.next} />}
      <div class="row fill">
        <Button
          icon={Undo2}
          label="Undo"
          shortcut="U"
          disabled={!turnToUndoTo(now)}
          onClick={undo}
        />
        {over ? (
          <Button icon={ChartLine} label="Review game" onClick={() => start(startReview())} />
        ) : (
          <Button
            icon={Lightbulb}
            label="Hint"
            shortcut="H"
            disabled={isEngines}
            onClick={askForHint}
          />
        )}
        <Button
          icon={RotateCcw}
          label="Rematch"
          primary={over}
          onClick={() => start(rematch(now))}
        />
      </div>
      {match.opponent === "engine" && (
        <Select
          label="Engine's strength"
          value={match.level}
          options={LEVELS}
          onChange={(level) => setLevel(now, level)}
        />
      )}
      {opening && opening.steps.length > 0 && (
        <p class="muted">Opening: {opening.steps.map(actionText).join(", ")}</p>
      )}
      {isBlank(now.record) && <OtherGames now={now} />}
    </>
  );
}

function Hint(): JSX.Element | null {
  const advice = hint.value;
  if (!advice) return null;
  if (advice === "thinking") return <p>Looking for a hint…</p>;
  return <p>Hint: {[...advice.steps.map(actionText), advice.move].filter(Boolean).join(", ")}</p>;
}

function OtherGames({ now: { record, match } }: { now: Turn }): JSX.Element {
  const games = engine.info.games.filter(({ name }) => POPULAR_GAMES.includes(name));
  return (
    <div class="row fill" role="group" aria-label="Game">
      {games.map(({ name, title, usual_size }) => (
        <Button
          key={name}
          label={title}
          pressed={name === record.facts.game}
          onClick={() =>
            start(newGame({ game: name, size: usual_size }, { ...match, rule: undefined }))
          }
        />
      ))}
      <Button label="More…" onClick={() => showDialog("new")} />
    </div>
  );
}

function headline({ position: { state }, match, actor, isEngines, opening }: Turn): string {
  if (state.result) return resultText(state);
  if (isEngines) return "flipfive is thinking…";
  if (match.opponent === "engine") return "Your turn";
  const player = opening?.next && (opening.next.player === 0 ? "First player" : "Second player");
  return player ? `${player}, as ${side(state.game, actor)}` : `${side(state.game, actor)} to move`;
}

/** What the engine has decided in the opening since the person's last step. */
function enginesDecisions(now: Turn): string {
  if (now.match.opponent !== "engine" || now.isEngines) return "";
  const since = (turnToUndoTo(now)?.steps.length ?? -1) + 1;
  const decisions = now.steps.slice(since).map(announcement).filter(Boolean);
  return decisions.length > 0 ? `flipfive ${decisions.join(" and ")}.` : "";
}

function detail(now: Turn): string {
  const { match, human, opening, isEngines } = now;
  const { state, passed } = now.position;
  const { aim } = gameInfo(state.game);
  return [
    passed && `${side(state.game, passed)} has no move, and passes.`,
    enginesDecisions(now),
    match.opponent === "engine" && `You have ${side(state.game, human)}.`,
    opening?.next && !isEngines && `${capitalised(opening.next.prompt)}.`,
    !opening && state.moves.length < 2 && aim,
  ]
    .filter(Boolean)
    .join(" ");
}
