import type { Colour } from "flipfive";
import type { JSX } from "preact";
import { Board } from "../board/Board.tsx";
import { gameInfo, lookOf, variantName } from "../engine/engine.ts";
import { resultText, side } from "../engine/phrases.ts";
import { playedPoints, type Position } from "../engine/position.ts";
import { settings } from "../storage/settings.ts";
import type { Scene } from "../study/scene.ts";
import { current, orientation, record } from "../study/state.ts";
import { classes } from "../ui/classes.ts";
import { pick, scene } from "./scene.ts";

export function BoardArea(): JSX.Element {
  const { game, size } = record.value.facts;
  const { position, actor, cells, playable, pointerStone } = scene.value;
  const last = position && playedPoints(position).at(-1);
  return (
    <div class="board-area">
      <div class="players">
        <Player colour="black" {...{ position, actor }} />
        <p class="situation" role="status" aria-label="Position">
          {last && <span class="spoken-only">After {last}: </span>}
          <b>{position ? situation(position, actor) : "Setting up"}</b>
          <small class="one-line muted">
            {position?.state.opening ?? variantName({ game, size })}
          </small>
        </p>
        <Player colour="white" {...{ position, actor }} />
      </div>
      <Board
        key={`${game} ${size}`}
        {...{ size, cells, playable, pointerStone }}
        look={lookOf(game)}
        firstRowOnTop={gameInfo(game).row_one_on_top}
        orientation={orientation.value}
        tapTwice={settings.value.tapTwice}
        onPick={pick}
      />
    </div>
  );
}

function situation({ state, passed }: Position, actor: Colour | undefined): string {
  if (actor) return `${side(state.game, actor)} to decide`;
  if (state.result) return resultText(state);
  const toMove = `${side(state.game, state.side)} to move`;
  return passed ? `${side(state.game, passed)} passes. ${toMove}` : toMove;
}

function Player(props: { colour: Colour } & Pick<Scene, "position" | "actor">): JSX.Element {
  const { colour, position, actor } = props;
  const { game, header } = current.value.record.facts;
  const state = position?.state;
  const isToMove = (actor ?? state?.side) === colour && !state?.result;
  const discs = gameInfo(game).counts_discs && state?.stones[colour].length;
  const name = header[colour];
  return (
    <p class={classes("player", colour, isToMove && "to-move")}>
      <span class="player-stone">{lookOf(game) === "paper" ? side(game, colour) : discs}</span>
      {name && <span class="spoken-only">{side(game, colour)}: </span>}
      <span class="one-line">{name || side(game, colour)}</span>
    </p>
  );
}
