import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

/** For the browser that `CHROMIUM` names, or else the one on the PATH. */
export function launchOptions(): LaunchOptions {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  // The headless shell needs a third less CPU time than the whole browser.
  const candidates = ["chromium-headless-shell", "chromium", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("Chromium is not on the PATH, and CHROMIUM names none.");
  return { executablePath, args: ["--disable-gpu"] };
}
