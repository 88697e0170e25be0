import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { storageStatus } from "../storage/autosave.ts";
import { current } from "../study/state.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import type { Choice } from "./replace.ts";
import { SaveDialog } from "./SaveDialog.tsx";

export function UnsavedDialog({ answer }: { answer: (choice: Choice) => void }): JSX.Element {
  const { study } = current.value;
  const [isSaving, setSaving] = useState(false);
  const canKeep = storageStatus.value !== "failed";
  if (isSaving) {
    return <SaveDialog onClose={() => (study.unsaved ? setSaving(false) : answer("keep"))} />;
  }
  return (
    <Dialog title="Unsaved changes" onClose={() => answer("cancel")}>
      <p>
        <b>{study.name}</b> has changes that are not in a file.
        {canKeep && " If you keep it in this browser, you will find it under Open."}
      </p>
      <div class="row fill">
        {canKeep && <Button primary label="Keep in this browser" onClick={() => answer("keep")} />}
        <Button label="Save to a file" onClick={() => setSaving(true)} />
        <Button label="Discard" onClick={() => answer("discard")} />
        <Button label="Cancel" onClick={() => answer("cancel")} />
      </div>
    </Dialog>
  );
}
