import { FolderOpen } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { current } from "../study/state.ts";
import { type Assumptions, isInDoubt } from "../study/study.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { closeDialog } from "../ui/dialogs.ts";
import { FileButton, TextField, Warning } from "../ui/fields.tsx";
import { messageOf } from "../ui/notices.ts";
import { AssumptionFields } from "./AssumptionFields.tsx";
import { KeptStudies } from "./KeptStudies.tsx";
import { openFiles, openSource, openText } from "./open.ts";

export function OpenDialog(): JSX.Element {
  const { study, record } = current.value;
  const { source } = study;
  const [text, setText] = useState("");
  const [assumptions, setAssumptions] = useState<Assumptions>({});
  const [error, setError] = useState<string>();
  const [isBusy, setBusy] = useState(false);

  function attempt(task: Promise<unknown>): void {
    setError(undefined);
    setBusy(true);
    task.catch((failure: unknown) => setError(messageOf(failure))).finally(() => setBusy(false));
  }

  return (
    <Dialog title="Open" onClose={closeDialog}>
      <FileButton
        primary
        icon={FolderOpen}
        label="Choose a file"
        onFiles={(files) => attempt(openFiles(files, assumptions))}
      />
      <p class="muted">
        SGF, RenLib, WTHOR, GGF, PGN, Piskvork and more. You can also drop a file on the page, or
        paste there. Nothing leaves your device.
      </p>
      <TextField
        label="Moves or a record"
        placeholder="f5d6c3d3c4"
        rows={2}
        value={text}
        onChange={setText}
      />
      <div class="row end">
        <p class="grow muted" role="status">
          {isBusy && "Opening…"}
        </p>
        <Button
          label="Open the text"
          disabled={!text.trim()}
          onClick={() => attempt(openText(text, assumptions))}
        />
      </div>
      <Warning text={error} />
      <details open={isInDoubt(study, record)}>
        <summary>If the file does not say</summary>
        <div class="stack">
          <AssumptionFields value={assumptions} onChange={setAssumptions} />
          {source && (
            <Button
              label="Read the open file again with these"
              onClick={() => {
                const options = { ...assumptions, name: source.options.name };
                attempt(openSource({ data: source.data, options }));
              }}
            />
          )}
        </div>
      </details>
      <KeptStudies attempt={attempt} />
    </Dialog>
  );
}
