import { Check, Copy, Download } from "lucide-preact";
import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { engine } from "../engine/engine.ts";
import { current, position } from "../study/state.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { closeDialog } from "../ui/dialogs.ts";
import { download } from "../ui/download.ts";
import { Switch, Warning } from "../ui/fields.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { linkToPosition, linkToRecord } from "./link.ts";
import "./share.css";

const PNG_WIDTH = 1200;

export function ShareDialog(): JSX.Element {
  const { record, node, revision } = current.value;
  const { fields, state } = position.value;
  const whole = useAnswer(() => linkToRecord(record, node), [record, node, revision]);
  const [numbers, setNumbers] = useState(true);
  const image = useRef<HTMLImageElement>(null);
  const { svg } = engine.requestSync("diagram", { ...fields, numbers });
  return (
    <Dialog title="Share" onClose={closeDialog}>
      <Copyable label="Link to this position" text={linkToPosition(position.value)} />
      <Copyable label="Link to the game, with variations and comments" text={whole.value ?? ""} />
      <Warning text={whole.error} />
      {state.text && (
        <Copyable label={state.setup ? "Moves since the set-up" : "Moves"} text={state.text} />
      )}
      <div class="diagram">
        <img ref={image} alt="Diagram" src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />
        <div class="stack">
          <Switch label="Move numbers" value={numbers} onChange={setNumbers} />
          <Button icon={Download} label="SVG" onClick={() => download("diagram.svg", svg)} />
          <Button icon={Download} label="PNG" onClick={() => downloadPng(image.current)} />
        </div>
      </div>
    </Dialog>
  );
}

function downloadPng(image: HTMLImageElement | null): void {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d");
  if (!image || !context) return;
  canvas.width = PNG_WIDTH;
  canvas.height = (PNG_WIDTH * image.naturalHeight) / image.naturalWidth;
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => png && download("diagram.png", png));
}

function Copyable({ label, text }: { label: string; text: string }): JSX.Element {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();

  // Where the browser refuses, the text is left selected for copying by hand.
  async function copy(): Promise<void> {
    input.current?.select();
    await navigator.clipboard.writeText(text);
    setCopied(text);
  }

  return (
    <div class="field" role="group" aria-labelledby={`${id}-label`}>
      <label id={`${id}-label`} for={id}>
        {label}
      </label>
      <div class="row">
        <input ref={input} id={id} class="grow" readOnly value={text} />
        <Button
          icon={copied === text ? Check : Copy}
          label={copied === text ? "Copied" : "Copy"}
          disabled={!text}
          onClick={() => void copy().catch(() => input.current?.focus())}
        />
      </div>
    </div>
  );
}
