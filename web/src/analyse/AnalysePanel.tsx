import type { Line } from "flipfive";
import { Grid2x2Plus, ListPlus, SlidersHorizontal, Target } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { chancesOfLine } from "../engine/chances.ts";
import { resultText, scoreText, side } from "../engine/phrases.ts";
import { isOver } from "../engine/position.ts";
import { startSetUp } from "../setup/draft.ts";
import { changeSettings, settings } from "../storage/settings.ts";
import { playLine } from "../study/edits.ts";
import { position } from "../study/state.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { ChancesBar } from "../ui/ChancesBar.tsx";
import { Select, Switch, Warning } from "../ui/fields.tsx";
import "./analyse.css";
import { analysis, goDeeper, hasTimeLimit, isStones, previewed } from "./analysis.ts";
import { SolveSection } from "./SolveSection.tsx";

const MOST_LINES = 30;

export function AnalysePanel(): JSX.Element {
  const [section, setSection] = useState<"options" | "solve">();
  const toggle = (name: typeof section): void => setSection(section === name ? undefined : name);
  const { analysis: isOn, lines: count } = settings.value;
  const shown = position.value;
  const lines = analysis.value?.report?.lines ?? [];
  return (
    <>
      <div class="stack padded">
        <div class="row engine-row">
          <Switch label="Engine" value={isOn} onChange={(on) => changeSettings({ analysis: on })} />
          <Headline best={lines[0]} />
          <IconButton
            icon={SlidersHorizontal}
            label="Engine options"
            pressed={section === "options"}
            onClick={() => toggle("options")}
          />
        </div>
        {section === "options" && <EngineOptions />}
        {isOn && !isOver(shown) && <Chances best={lines[0]} />}
        <Warning text={analysis.value?.error} />
      </div>
      {isOn && !isOver(shown) && (
        <ol
          class="list lines"
          aria-label="Best lines"
          style={{ "--rows": Math.min(count, shown.state.legal.length) }}
        >
          {lines.slice(0, count).map((line, rank) => (
            <LineRow key={rank} line={line} />
          ))}
        </ol>
      )}
      <div class="stack padded ruled">
        <div class="row fill">
          <Button
            icon={Target}
            label="Solve"
            pressed={section === "solve"}
            onClick={() => toggle("solve")}
          />
          <Button icon={Grid2x2Plus} label="Set up" onClick={startSetUp} />
          {analysis.value?.isRunning === false && !lines[0]?.score.exact && hasTimeLimit() && (
            <Button label="Go deeper" onClick={goDeeper} />
          )}
        </div>
        {section === "solve" && <SolveSection />}
      </div>
    </>
  );
}

function Headline({ best }: { best: Line | undefined }): JSX.Element {
  const { state } = position.value;
  if (state.result) return <p class="grow score">{resultText(state)}</p>;
  if (!best) return <p class="grow muted">{settings.value.analysis ? "Thinking…" : ""}</p>;
  const certainty = best.certainty && best.certainty < 100 ? `@${best.certainty}%` : "";
  return (
    <p class="grow evaluation">
      <b class="score">{scoreText(best.score)}</b>{" "}
      <span class="muted">
        for {side(state.game, state.side)} <br />
        {best.score.exact ? "proven" : `depth ${best.depth}${certainty}`}
      </span>
    </p>
  );
}

function Chances({ best }: { best: Line | undefined }): JSX.Element {
  const { game, side: mover } = position.value.state;
  if (!best) return <span class="share-bar" />;
  return <ChancesBar game={game} mover={mover} chances={chancesOfLine(best)} />;
}

function LineRow({ line }: { line: Line }): JSX.Element {
  const shown = position.value;
  const { win, draw } = chancesOfLine(line);
  const preview = (): void => void (previewed.value = { position: shown, line });
  const endPreview = (): void => (previewed.value = undefined);
  return (
    <li>
      <button
        class="list-button"
        onClick={() => playLine([line.move])}
        onPointerEnter={(event) => event.pointerType === "mouse" && preview()}
        onPointerLeave={endPreview}
        onFocus={(event) => event.currentTarget.matches(":focus-visible") && preview()}
        onBlur={endPreview}
      >
        <b class="line-move">{line.move}</b> <b class="line-score">{scoreText(line.score)}</b>{" "}
        <span class="line-chance muted">
          {draw === undefined ? (
            `${win}%`
          ) : (
            <>
              <small>win {win}%</small> <small>draw {draw}%</small>
            </>
          )}
        </span>{" "}
        <span class="grow one-line">{line.pv.slice(1).join(" ")}</span>
      </button>
      <IconButton
        icon={ListPlus}
        label={`Add the line of ${line.move}`}
        onClick={() => playLine(line.pv)}
      />
    </li>
  );
}

function EngineOptions(): JSX.Element {
  const { lines, values, distinct } = settings.value;
  return (
    <>
      <Select
        label="Number of lines"
        value={lines}
        options={Array.from({ length: MOST_LINES }, (_, at) => [at + 1, String(at + 1)])}
        onChange={(count) => changeSettings({ lines: count })}
      />
      <Switch
        label="Values on the board"
        value={values}
        onChange={(on) => changeSettings({ values: on })}
      />
      {isStones(position.value) && (
        <Switch
          label="Leave out mirror images, as in an offer"
          value={distinct}
          onChange={(on) => changeSettings({ distinct: on })}
        />
      )}
    </>
  );
}
