// The user's preferences, which all tabs share.

import { signal } from "@preact/signals";
import { messageOf, notify } from "../ui/notices.ts";
import { seal, Unreadable, unseal } from "./sealed.ts";

const DEFAULTS = {
  theme: "system" as "system" | "light" | "dark",
  numbers: true,
  tapTwice: false,
  analysis: true,
  lines: 3,
  values: true,
  distinct: false,
  level: 3,
  reviewTime: 100,
};

type Settings = typeof DEFAULTS;

const KEY = "flipfive.settings";

let belongsToNewerVersion = false;

function load(): Settings {
  try {
    const text = localStorage.getItem(KEY);
    return { ...DEFAULTS, ...(text ? (unseal(JSON.parse(text)) as Settings) : {}) };
  } catch (error) {
    belongsToNewerVersion = error instanceof Unreadable && error.isNewer;
    const text = belongsToNewerVersion
      ? "Your settings come from a newer version of flipfive, so changes last only for this visit."
      : "Your settings could not be read, so the usual ones apply.";
    notify({ kind: "problem", text });
    return DEFAULTS;
  }
}

export const settings = signal(load());

export function changeSettings(change: Partial<Settings>): void {
  settings.value = { ...settings.peek(), ...change };
  if (belongsToNewerVersion) return;
  try {
    localStorage.setItem(KEY, JSON.stringify(seal(settings.peek())));
  } catch (error) {
    notify({ kind: "problem", text: `This browser cannot keep settings: ${messageOf(error)}` });
  }
}

addEventListener("storage", ({ key }) => {
  if (key === KEY) settings.value = load();
});
