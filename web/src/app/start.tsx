// Brings back the user's work, and starts the page.

import { effect } from "@preact/signals";
import { render } from "preact";
import { startAnalysis } from "../analyse/analysis.ts";
import { startExplorer } from "../explore/search.ts";
import { acceptDropsAndPastes } from "../files/drop-and-paste.ts";
import { keepView, reopen } from "../files/view.ts";
import { tool } from "../moves/marking.ts";
import { recordForMatch } from "../play/match.ts";
import { startOpponent } from "../play/opponent.ts";
import { startDrillOpponent } from "../practise/drill.ts";
import { watchProblems } from "../practise/problem.ts";
import { isLink, openLink } from "../share/link.ts";
import { startAutosave, studyId } from "../storage/autosave.ts";
import { settings } from "../storage/settings.ts";
import { listStudies } from "../storage/studies.ts";
import { current, record, selection, selectionOf } from "../study/state.ts";
import { inform, report, start } from "../ui/notices.ts";
import { App } from "./App.tsx";
import { listenForKeys } from "./keys.ts";
import { goOffline } from "./offline.ts";

/** Each tab remembers its own study. */
const TAB_KEY = "flipfive.study";

/** Where storage is switched off, even naming it throws. Autosave tells the user of that. */
function tabStorage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

async function restoreWork(): Promise<void> {
  const kept = await listStudies().catch(() => []);
  const last = kept.find(({ id }) => id === tabStorage()?.getItem(TAB_KEY)) ?? kept[0];
  if (last) await reopen(last);
}

/** A link opens in place of the last study, which must not seem lost. */
async function mentionEarlierWork(): Promise<void> {
  const [last] = await listStudies().catch(() => []);
  if (last?.unsaved) inform(`${last.name} is kept in this browser, under Open.`);
}

/** Says whether there was a link. It leaves the address, so that a reload keeps later edits. */
async function followLink(): Promise<boolean> {
  const url = location.href;
  if (!isLink(url)) return false;
  history.replaceState(null, "", location.pathname + location.search);
  await openLink(url);
  return true;
}

export async function startPage(root: HTMLElement): Promise<void> {
  const { facts } = record.peek();
  const pairing = { opponent: "engine", level: settings.peek().level, human: "black" } as const;
  selection.value = selectionOf(recordForMatch(facts, pairing));
  // A marking tool belongs to the game that it was chosen in.
  record.subscribe(() => (tool.value = "move"));
  if (await followLink().catch(report)) start(mentionEarlierWork());
  else await restoreWork().catch(report);

  startAutosave();
  keepView();
  startOpponent();
  startAnalysis();
  startExplorer();
  startDrillOpponent();
  watchProblems();
  listenForKeys();
  acceptDropsAndPastes();
  addEventListener("hashchange", () => start(followLink()));
  studyId.subscribe((id) => id && tabStorage()?.setItem(TAB_KEY, id));
  effect(() => void (document.title = `${current.value.study.name} · flipfive`));

  root.replaceChildren();
  render(<App />, root);
  // Without a service worker the page still works, but only online.
  goOffline().catch(console.warn);
}
