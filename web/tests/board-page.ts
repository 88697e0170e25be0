// The page as a user sees it: by roles and names.

import { readFile } from "node:fs/promises";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { seal } from "../src/storage/sealed.ts";

export class BoardPage {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  async visit(hash = ""): Promise<void> {
    await this.page.goto(`./${hash}`);
    await expect(this.page.getByRole("grid")).toBeVisible();
  }

  /** Opens a position for analysis, by a link. */
  visitPosition(game: string, moves: string): Promise<void> {
    return this.visit(`#v=1&game=${game}&moves=${moves}`);
  }

  async reload(): Promise<void> {
    await expect(this.region("Study")).toContainText("Kept in this browser");
    await this.page.reload();
    await expect(this.page.getByRole("grid")).toBeVisible();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Presses buttons in the topmost dialog, or on the page if there is none. */
  async press(...names: (string | RegExp)[]): Promise<void> {
    const scope = this.page.locator("dialog[open]:last-of-type, body:not(:has(dialog[open]))");
    for (const name of names) await scope.getByRole("button", { name, exact: true }).click();
  }

  field(name: string): Locator {
    const roles = (["combobox", "textbox", "radio", "switch"] as const).map((role) =>
      this.page.getByRole(role, { name, exact: true }),
    );
    return roles.reduce((any, role) => any.or(role));
  }

  async choose(name: string, option: string | RegExp): Promise<void> {
    const select = this.field(name);
    const options = select.locator("option", { hasText: option });
    await select.selectOption({ value: (await options.first().getAttribute("value")) ?? "" });
  }

  region(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  status(name: string): Locator {
    return this.page.getByRole("status", { name });
  }

  get alert(): Locator {
    return this.page.getByRole("alert");
  }

  get moves(): Locator {
    return this.page.getByRole("group", { name: "Moves", exact: true }).getByRole("button");
  }

  /** The points whose names, such as "H8, Black, last move", have this text. */
  points(text: string): Locator {
    return this.page.locator(`[role=gridcell][aria-label*="${text}"]`);
  }

  point(name: string): Locator {
    return this.page.locator(`#point-${name}`);
  }

  async play(points: string): Promise<void> {
    for (const name of points.split(" ")) await this.point(name).click();
  }

  async expectMoves(names: string): Promise<void> {
    const shown = (): Promise<string> =>
      this.moves.evaluateAll((all) => all.map((move) => move.ariaLabel?.split(" ")[1]).join(" "));
    await expect.poll(shown).toBe(names);
  }

  async newGame(choices: Record<string, string | RegExp>, ...radios: string[]): Promise<void> {
    await this.press("New");
    for (const [name, option] of Object.entries(choices)) await this.choose(name, option);
    for (const radio of radios) await this.field(radio).check();
    await this.press("Start");
  }

  async chooseFile(button: string, name: string, content: string | Buffer): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press(button);
    await (await chooser).setFiles({ name, mimeType: "", buffer: Buffer.from(content) });
  }

  async open(name: string, content: string | Buffer): Promise<void> {
    await this.press("Open");
    await this.chooseFile("Choose a file", name, content);
    await expect(this.page).toHaveTitle(`${name} · flipfive`);
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** The file that a button downloads. */
  async download(button: string): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await this.press(button);
    return readFile(await (await download).path());
  }
}

export const test = base.extend<{ board: BoardPage; analyses: boolean }>({
  // The engine is on by default, which takes a core that most tests have no use for.
  analyses: [false, { option: true }],
  board: async ({ page, context, analyses }, use) => {
    await context.addInitScript(
      (stored) => {
        if (!localStorage.getItem("flipfive.settings")) {
          localStorage.setItem("flipfive.settings", stored);
        }
      },
      JSON.stringify(seal({ analysis: analyses })),
    );
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(new BoardPage(page));
    expect(errors).toEqual([]);
  },
});

export { expect };
