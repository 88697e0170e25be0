import { Download, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { studyId } from "../storage/autosave.ts";
import { deleteListed, type ListedStudy, listStudies } from "../storage/studies.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { download } from "../ui/download.ts";
import { useAnswer } from "../ui/use-answer.ts";
import { reopen } from "./view.ts";

/** The other studies that this browser has. */
export function KeptStudies(props: {
  attempt: (task: Promise<unknown>) => void;
}): JSX.Element | null {
  const [deletions, setDeletions] = useState(0);
  const [doomed, setDoomed] = useState<string>();
  const listed = useAnswer(listStudies, [deletions]).value ?? [];
  const others = listed.filter(({ id }) => id !== studyId.value);
  if (others.length === 0) return null;

  const remove = (study: ListedStudy): void =>
    props.attempt(deleteListed(study).then(() => setDeletions(deletions + 1)));

  return (
    <section class="stack">
      <h3>In this browser</h3>
      <ul class="list kept-studies" aria-label="In this browser">
        {others.map((study) => (
          <li key={study.id}>
            <button class="list-button" onClick={() => props.attempt(reopen(study))}>
              <span class="one-line">
                {study.name}
                <small>{description(study)}</small>
              </span>
            </button>
            {study.fault && (
              <IconButton
                icon={Download}
                label={`Download what is stored of ${study.name}`}
                onClick={() => download("flipfive-study.json", JSON.stringify(study.stored))}
              />
            )}
            {doomed === study.id && (
              <Button label="Delete for good" onClick={() => remove(study)} />
            )}
            <IconButton
              icon={Trash2}
              label={`Delete ${study.name}`}
              pressed={doomed === study.id}
              onClick={() => setDoomed(doomed === study.id ? undefined : study.id)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

function description({ updated, unsaved, fault }: ListedStudy): string {
  if (fault) return `It ${fault.message}`;
  const when = new Date(updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return unsaved ? `${when} · not saved to a file` : when;
}
