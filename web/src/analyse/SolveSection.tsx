import type { SolveAnswer } from "flipfive";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { gameInfo, opponent } from "../engine/engine.ts";
import { counted, side, signed } from "../engine/phrases.ts";
import { isOver } from "../engine/position.ts";
import { graft, playLine } from "../study/edits.ts";
import { position } from "../study/state.ts";
import { Button } from "../ui/Button.tsx";
import { type Options, Select } from "../ui/fields.tsx";
import { start } from "../ui/notices.ts";
import { isSolving, type Question, solution, solve } from "./solver.ts";

type Endgame = Extract<SolveAnswer, { type: "endgame" }>;
type Puzzle = Extract<SolveAnswer, { type: "puzzle" }>;

const ENDGAME_QUESTIONS: Options<Question> = [
  [{}, "The best move"],
  [{ all: true }, "Every move's score"],
];

const PUZZLE_QUESTIONS: Options<Question> = [
  [{ proof: true }, "A forced win"],
  [{ proof: true, shortest: true }, "The shortest win"],
  [{ all: true }, "Every winning move"],
  [{ defences: true }, "Every defence"],
];

export function SolveSection(): JSX.Element {
  const shown = position.value;
  const { game, size, stones } = shown.state;
  const { solver, solves_up_to } = gameInfo(game);
  const questions = solver === "puzzle" ? PUZZLE_QUESTIONS : ENDGAME_QUESTIONS;
  const [chosen, setQuestion] = useState<Question>();
  const [by, setBy] = useState<Question["by"]>("vct");
  const [question = {}] = questions.find(([it]) => it === chosen) ?? questions[0] ?? [];
  const empties = size * size - stones.black.length - stones.white.length;
  const { answer, stop, question: asked } = solution.value ?? {};
  return (
    <>
      <div class="row fill">
        <Select label="Find" value={question} options={questions} onChange={setQuestion} />
        {solver === "puzzle" && (
          <Select
            label="Attack with"
            value={by}
            options={[
              ["vcf", "Fours (VCF)"],
              ["vct", "Threats (VCT)"],
              ["any", "Any moves"],
            ]}
            onChange={setBy}
          />
        )}
      </div>
      {solver === "endgame" && empties > (solves_up_to ?? empties) && !answer && (
        <p class="muted">With {empties} empty squares this may take very long.</p>
      )}
      <Button
        primary
        label={isSolving.value ? "Stop solving" : "Start solving"}
        disabled={isOver(shown)}
        onClick={() => {
          if (isSolving.value) stop?.();
          else start(solve(solver === "puzzle" ? { ...question, by } : question));
        }}
      />
      <div class="stack" role="status" aria-label="Solution">
        {isSolving.value && <progress aria-label="Solving" />}
        {answer?.type === "endgame" && <EndgameAnswer answer={answer} />}
        {answer?.type === "puzzle" && <PuzzleAnswer answer={answer} defends={asked?.defences} />}
      </div>
    </>
  );
}

function EndgameAnswer({ answer }: { answer: Endgame }): JSX.Element {
  const { game, side: mover } = position.value.state;
  const { move, score, exact, moves, pv } = answer;
  const margin = gameInfo(game).counts_discs ? ` by ${Math.abs(score)}` : "";
  const result =
    score === 0 ? "a draw" : `${side(game, score > 0 ? mover : opponent(mover))} wins${margin}`;
  return (
    <>
      <p>
        {exact
          ? `With perfect play, ${result}. The best move is ${move}.`
          : `Stopped before a proof. ${move} looks best, at about ${signed(score)}.`}
      </p>
      <div class="row">
        {moves?.map((it) => (
          <Button
            key={it.move}
            label={`${it.move} ${it.exact ? "" : "≈"}${signed(it.score)}`}
            onClick={() => playLine(it.pv)}
          />
        ))}
      </div>
      <Button
        label={exact ? "Step through the proof" : "Step through the line"}
        onClick={() => playLine(pv)}
      />
    </>
  );
}

function PuzzleAnswer({ answer, defends }: { answer: Puzzle; defends?: boolean }): JSX.Element {
  const { proof, moves, unsettled } = answer;
  return (
    <>
      <p>{puzzleText(answer, defends)}</p>
      <div class="row">
        {moves?.map(({ move, pv, plies }) => (
          <Button
            key={move}
            label={`${move ?? ""}${plies ? ` in ${plies}` : ""}`}
            onClick={() => playLine(pv.length > 0 || !move ? pv : [move])}
          />
        ))}
      </div>
      {unsettled && unsettled.length > 0 && (
        <p class="muted">{counted(unsettled.length, "move")} not settled.</p>
      )}
      {proof && <Button label="Step through the proof" onClick={() => graft(proof.nodes)} />}
    </>
  );
}

function puzzleText(answer: Puzzle, defends: boolean | undefined): string {
  const { game, result, move, plies, shortest, moves } = answer;
  const mover = side(game, answer.side);
  const by = answer.by === "any" ? "forced win" : answer.by.toUpperCase();
  if (result === "unknown") return "Stopped before the answer was known.";
  if (defends) {
    return result === "none"
      ? `${mover} has no defence against a ${by}.`
      : `${mover} has ${counted(moves?.length ?? 0, "move")} after which there is no ${by}.`;
  }
  if (result === "none") return `${mover} has no ${by}.`;
  const length = plies ? `, within ${plies === 1 ? "1 ply" : `${plies} plies`}` : "";
  return `${mover} has a ${by} with ${move ?? ""}${length}.${shortest ? " None is shorter." : ""}`;
}
