import { defineConfig } from "@playwright/test";
import tests from "../playwright.config.ts";

export default defineConfig({
  ...tests,
  workers: 1,
  testDir: ".",
  testMatch: "speed.ts",
  projects: tests.projects?.slice(0, 1),
  use: { ...tests.use, serviceWorkers: "allow" },
  webServer: [tests.webServer ?? []].flat().map((server) => ({ ...server, cwd: ".." })),
});
