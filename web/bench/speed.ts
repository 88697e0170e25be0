// Measures the page, and prints what it finds. Nothing here fails for being slow.

import type { Page } from "@playwright/test";
import { expect, test } from "../tests/board-page.ts";
import { largeLibrary } from "../tests/records.ts";

const RUNS = 5;

function print(what: string, times: number[]): void {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  console.log(
    `${what}: median ${sorted[sorted.length >> 1] ?? 0} ms, most ${sorted.at(-1) ?? 0} ms`,
  );
}

/** Runs in the page. It plays a move as soon as it can, and gives the time of the engine's reply. */
async function timeOfFirstReply(game: string): Promise<number> {
  const appears = async (selector: string): Promise<HTMLElement> => {
    for (;;) {
      const element = document.querySelector<HTMLElement>(selector);
      if (element) return element;
      await new Promise(requestAnimationFrame);
    }
  };
  const games = await appears("[role=group][aria-label=Game]");
  if (game === "reversi") games.querySelector("button")?.click();
  (await appears(game === "reversi" ? "[aria-label='F5, legal']" : "#point-H8")).click();
  await appears("[aria-label*=White][aria-label*='last move']");
  return performance.now();
}

for (const game of ["gomoku", "reversi"]) {
  test(`the first move in ${game}`, async ({ browser, baseURL }) => {
    const times: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      const context = await browser.newContext({ baseURL });
      const page = await context.newPage();
      await page.goto("./", { waitUntil: "commit" });
      times.push(await page.evaluate(timeOfFirstReply, game));
      await context.close();
    }
    print(`From opening the page, with nothing cached, to the engine's move in ${game}`, times);
  });
}

/** The longest time for which the page could not respond. The browser reports only 50 ms or more. */
async function longestPause(page: Page, what: string, act: () => Promise<unknown>): Promise<void> {
  const pauses = await page.evaluateHandle(() => {
    const found: number[] = [];
    const observer = new PerformanceObserver((list) => {
      found.push(...list.getEntries().map(({ duration }) => duration));
    });
    observer.observe({ type: "longtask" });
    return found;
  });
  await act();
  await page.waitForTimeout(1000);
  const longest = Math.max(0, ...(await pauses.jsonValue()));
  console.log(`The longest pause in ${what}: ${longest ? Math.round(longest) : "under 50"} ms`);
}

test.use({ analyses: true });

test("the engine at work", async ({ board, page }) => {
  await board.visitPosition("renju", "h8h9j10g8");
  await board.press("Engine options");
  await board.choose("Number of lines", /^10$/);
  await longestPause(page, "analysing ten lines of renju", () => page.waitForTimeout(4000));
  await board.paste("f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6c1b1");
  await expect(board.moves).toHaveCount(18);
  await longestPause(page, "valuing every move in Reversi", () => page.waitForTimeout(4000));
  await board.press("Solve");
  await longestPause(page, "solving", async () => {
    await board.press("Start solving");
    await page.waitForTimeout(3000);
  });
  await board.press("Review");
  await longestPause(page, "reviewing", async () => {
    await board.press("Start the review");
    await expect(board.button("Review again")).toBeVisible();
  });
});

test("a library of 30,000 moves", async ({ board, page }) => {
  await board.visit();
  await longestPause(page, "opening the library", () => board.open("large.sgf", largeLibrary()));
  await longestPause(page, "stepping through it while the engine analyses", async () => {
    for (const key of ["ArrowRight", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowRight", "End"]) {
      await page.keyboard.press(key);
      await page.waitForTimeout(300);
    }
  });
  await longestPause(page, "typing a comment in it", () =>
    board.field("Comment").pressSequentially("The only defence.", { delay: 100 }),
  );
  await longestPause(page, "saving it", async () => {
    await board.press("Save");
    expect((await board.download("Save")).length).toBeGreaterThan(0);
  });
});
