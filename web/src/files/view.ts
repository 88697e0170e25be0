// Where the user was in a study, so that it reopens there.

import { batch, effect } from "@preact/signals";
import type { Colour } from "flipfive";
import { type Orientation, UPRIGHT } from "../board/geometry.ts";
import { practice } from "../practise/practice.ts";
import { markAsRead, studyId } from "../storage/autosave.ts";
import { database } from "../storage/database.ts";
import { seal, Unreadable, unseal } from "../storage/sealed.ts";
import { idOf, type ListedStudy, readStudy } from "../storage/studies.ts";
import {
  current,
  type Draft,
  draft,
  type Mode,
  mode,
  orientation,
  type Selection,
} from "../study/state.ts";
import { loadRecord } from "../study/study.ts";
import { addressOf, nodeAt } from "../study/tree.ts";
import { notify } from "../ui/notices.ts";
import { replaceStudy } from "./replace.ts";

/** A change to this type needs a new version. */
interface View {
  number: number;
  address: number[];
  mode: Mode;
  orientation: Orientation;
  draft?: Draft;
  practice?: { kind: "problems" } | { kind: "drill"; colour: Colour; from: number[] };
}

const FIRST_VIEW: View = { number: 1, address: [], mode: "analyse", orientation: UPRIGHT };

export function keepView(): void {
  effect(() => {
    const { study, number, node } = current.value;
    const id = studyId.value;
    // The id of a study that has just been opened comes a moment later.
    if (id !== idOf(study)) return;
    const task = practice.value;
    const view: View = {
      number,
      address: addressOf(node),
      mode: mode.value,
      orientation: orientation.value,
      draft: draft.value,
      practice:
        task?.kind === "drill"
          ? { kind: "drill", colour: task.colour, from: addressOf(task.from) }
          : task && { kind: "problems" },
    };
    // If storage fails, the study's own write says so.
    database()
      .then((db) => db.put("views", seal(view), id))
      .catch(() => undefined);
  });
}

async function readView(id: string): Promise<View | undefined> {
  const stored = await (await database()).get("views", id);
  try {
    return stored && (unseal(stored) as View);
  } catch {
    notify({ kind: "problem", text: "Your place in this study could not be read." });
    return undefined;
  }
}

/** Opens a study that the browser has. One that cannot be read is left as it is. */
export async function reopen({ id, name }: ListedStudy): Promise<void> {
  const study = await readStudy(id).catch((error: unknown) => {
    if (!(error instanceof Unreadable)) throw error;
    throw new Error(`${name} ${error.message}. It stays as it is, under Open.`);
  });
  const stored = await readView(id);
  const view = stored && stored.number <= study.total ? stored : FIRST_VIEW;
  const record = await loadRecord(study, view.number);
  const node = nodeAt(record.root, view.address);
  const selection: Selection = { study, number: view.number, record, node };
  markAsRead(study);
  if (!(await replaceStudy(selection, view.mode))) return;
  batch(() => {
    orientation.value = view.orientation;
    draft.value = view.draft;
    practice.value =
      view.practice?.kind === "drill"
        ? { ...view.practice, record, from: nodeAt(record.root, view.practice.from) }
        : view.practice && { kind: "problems", study };
  });
}
