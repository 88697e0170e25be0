import { CircleCheck, LoaderCircle, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { variantName } from "../engine/engine.ts";
import { resultName } from "../engine/phrases.ts";
import { storageStatus } from "../storage/autosave.ts";
import { editHeader } from "../study/edits.ts";
import { current } from "../study/state.ts";
import { isInDoubt } from "../study/study.ts";
import { Button } from "../ui/Button.tsx";
import { showDialog } from "../ui/dialogs.ts";
import { TextField, Warning } from "../ui/fields.tsx";
import "./files.css";

const HEADER_FIELDS = [
  ["black", "Black player"],
  ["white", "White player"],
  ["event", "Event"],
  ["date", "Date"],
] as const;

const STORAGE = {
  kept: [CircleCheck, "Kept in this browser"],
  writing: [LoaderCircle, "Keeping…"],
  failed: [TriangleAlert, "Not kept by this browser"],
} as const;

/** What is open, whether it is safe, and anything that was wrong with its file. */
export function StudyCard(): JSX.Element {
  const { study, record } = current.value;
  const { header, warnings = [], assumes_game, assumes_size } = record.facts;
  const [Icon, storage] = STORAGE[storageStatus.value];
  const isAssumed = Boolean(study.source && (assumes_game || assumes_size));
  const variant = variantName(record.facts) + (isAssumed ? " (assumed)" : "");
  const { opening_rule, event, round, place, date, result } = header;
  return (
    <section class="card stack padded study-card" aria-label="Study">
      <div>
        <h2>{study.name}</h2>
        <p class="muted">
          {[variant, opening_rule, event, round, place, date, resultName(result)]
            .filter(Boolean)
            .join(" · ")}
        </p>
        <p class={storageStatus.value === "failed" ? "storage bad" : "storage muted"}>
          <Icon />
          <span>
            {storage}
            {study.unsaved && <span>Not saved to a file</span>}
          </span>
        </p>
      </div>
      <Warning text={[...new Set([...(study.source?.warnings ?? []), ...warnings])].join("\n")} />
      {isInDoubt(study, record) && (
        <Button label="Read it another way" onClick={() => showDialog("open")} />
      )}
      <details>
        <summary>Players and event</summary>
        <div class="stack">
          {HEADER_FIELDS.map(([field, label]) => (
            <TextField
              key={field}
              label={label}
              value={header[field] ?? ""}
              onChange={(text) => editHeader({ [field]: text })}
            />
          ))}
          {header.remarks && <p class="prose muted">{header.remarks}</p>}
        </div>
      </details>
    </section>
  );
}
