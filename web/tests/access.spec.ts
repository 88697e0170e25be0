import type { Page } from "@playwright/test";
import axe from "axe-core";
import { expect, test } from "./board-page.ts";
import { REPERTOIRE } from "./records.ts";

async function faults(page: Page): Promise<string[]> {
  const { violations } = await page.evaluate<axe.AxeResults>(`${axe.source};axe.run()`);
  const overflow = await page.evaluate(() => document.body.scrollWidth > document.body.clientWidth);
  return [
    ...violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`),
    ...(overflow ? ["the page is wider than the screen"] : []),
  ];
}

test("can be used with the keyboard alone @once", async ({ board, page: { keyboard } }) => {
  const keys = async (names: string): Promise<void> => {
    for (const name of names.split(" ")) await keyboard.press(name);
  };
  await board.visitPosition("renju", "");
  await keys("b Enter ArrowUp Enter Escape m j 1 0 Enter Escape");
  await board.expectMoves("H8 H9 J10");
  await keys("ArrowLeft ArrowLeft m i 9 Enter Escape c o k Escape");
  await board.expectMoves("H8 H9 I9 J10");
  await expect(board.field("Comment")).toHaveValue("ok");
  await keys("ArrowUp Delete");
  await board.expectMoves("H8 I9");
  await keys("u Home End");
  await expect(board.button("3 J10")).toHaveAttribute("aria-current", "true");
  await keys("s");
  await expect(board.field("Name")).toBeFocused();
  await keys("Escape 5");
  await expect(board.region("Practise")).toBeVisible();
});

test("has names, contrast and a width that fits", async ({ board, page, isMobile }) => {
  await page.emulateMedia({ colorScheme: isMobile ? "dark" : "light" });
  await board.visit();
  expect(await faults(page)).toEqual([]);
  await board.open("lines.sgf", REPERTOIRE + REPERTOIRE);
  await board.press("2 I9", "Engine options", "Solve");
  expect(await faults(page)).toEqual([]);
  await board.press("New");
  expect(await faults(page)).toEqual([]);
});
