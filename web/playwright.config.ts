import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/chromium.ts";

const port = Number(process.env.PORT ?? 4178);
// A folder, as on GitHub Pages.
const baseURL = `http://localhost:${port}/club/`;

export default defineConfig({
  testDir: "tests",
  workers: 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Only a hang should fail, however busy the machine is.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL,
    launchOptions: launchOptions(),
    actionTimeout: 60_000,
    serviceWorkers: "block",
    reducedMotion: "reduce",
  },
  projects: [
    { name: "desk", use: { viewport: { width: 1366, height: 768 } } },
    {
      name: "phone",
      use: { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true },
      // What the size of the screen has no bearing on runs once.
      grepInvert: /@once/,
    },
  ],
  webServer: { command: `vite preview --port ${port} --strictPort --base /club/`, url: baseURL },
});
