import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { preview } from "vite";
import { expect, test } from "./board-page.ts";

const REVERSI = /Reversi|Othello/;

test.use({ serviceWorkers: "allow" });

test("works offline after one visit, and takes an update @once", async ({ board, page }, info) => {
  const outDir = info.outputPath("site");
  await cp("dist", outDir, { recursive: true });
  const served: string[] = [];
  const server = await preview({
    configFile: false,
    base: "/club/",
    build: { outDir },
    preview: { port: 0 },
  });
  server.httpServer.prependListener("request", ({ url = "" }: { url?: string }) =>
    served.push(url),
  );
  const edit = async (name: string, from: string, to: string): Promise<void> => {
    const file = join(outDir, name);
    await writeFile(file, (await readFile(file, "utf8")).replace(from, to));
  };

  try {
    // The clock stands still, so that a slow machine cannot make the page tire of waiting.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await page.evaluate(async () => (await navigator.serviceWorker.ready).scope);
    expect(served.filter((url) => url.includes("reversi"))).toEqual([]);
    await page.clock.resume();
    await board.play("H8");
    await expect(board.moves).toHaveCount(2);
    await board.press("Settings and keys");
    await expect(page.getByRole("dialog")).toContainText("Every game works offline");
    await board.press("Close");

    await edit("index.html", "<html", "<html data-build='next'");
    await edit("service-worker.js", '"version":"', '"version":"next-');
    served.length = 0;
    await page.evaluate(async () => (await (await navigator.serviceWorker.ready).update()).scope);
    await board.button("Reload").click();
    await expect(page.locator("html")).toHaveAttribute("data-build", "next");
    await expect(board.moves).toHaveCount(2);
    expect(served.filter((url) => url.includes("assets"))).toEqual([]);
  } finally {
    await server.close();
  }

  await board.reload();
  await board.newGame({ Game: REVERSI }, "White");
  await board.press("Discard");
  await expect(board.points("legal")).toHaveCount(3);
  await board.paste("f5d6c3");
  await board.button("Discard").click();
  await board.expectMoves("F5 D6 C3");
});
