import type { Page } from "@playwright/test";
import { BoardPage, expect, test } from "./board-page.ts";

/** Changes every stored study, and gives them as they then are. */
function changeRows(page: Page, change: object): Promise<object[]> {
  return page.evaluate(async (fields) => {
    const done = <T>(request: IDBRequest<T>): Promise<T> =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("flipfive"));
    const store = database.transaction("studies", "readwrite").objectStore("studies");
    for (const key of await done(store.getAllKeys())) {
      await done(store.put({ ...((await done(store.get(key))) as object), ...fields }, key));
    }
    return (await done(store.getAll())) as object[];
  }, change);
}

test("asks before unsaved edits are replaced", async ({ board }) => {
  await board.visitPosition("renju", "h8");
  await board.play("H9");
  await board.paste("f5d6");
  await board.button("Cancel").click();
  await board.expectMoves("H8 H9");

  await board.paste("f5d6");
  await board.button("Keep in this browser").click();
  await board.expectMoves("F5 D6");
  await board.press("Open", /^Shared position.*not saved to a file/);
  await board.expectMoves("H8 H9");

  await board.paste("f5f6");
  await board.button("Discard").click();
  await board.expectMoves("F5 F6");
  await board.press("Open");
  await expect(board.button(/^Pasted game/)).toBeVisible();
  await expect(board.button(/^Shared position/)).toHaveCount(0);
});

test("two tabs keep both their edits @once", async ({ board, context }) => {
  await board.visitPosition("tictactoe", "b2");
  await board.reload();
  const other = new BoardPage(await context.newPage());
  await other.visit();
  await other.play("A1");
  await other.reload();
  await board.play("C3");
  await expect(board.region("Messages")).toContainText("Both versions are kept");
  await board.reload();
  await other.reload();
  await board.expectMoves("B2 C3");
  await other.expectMoves("B2 A1");
});

for (const [change, message] of [
  [{ version: 2 }, "a newer version"],
  [{ text: "{}" }, "is damaged"],
] as const) {
  test(`a study is left alone if the page says: ${message} @once`, async ({ board, page }) => {
    await board.visitPosition("tictactoe", "b2");
    await board.reload();
    const [stored] = await changeRows(page, change);
    await board.reload();
    await expect(board.alert).toContainText(message);
    await board.play("H8");
    await expect(board.moves).toHaveCount(2);
    await board.reload();
    await expect(board.moves).toHaveCount(2);
    expect(await changeRows(page, {})).toContainEqual(stored);
  });
}

test("says when the browser cannot keep work @once", async ({ board, page }) => {
  await board.visitPosition("tictactoe", "b2");
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full.", "QuotaExceededError");
    };
  });
  await board.play("A1");
  await expect(board.alert).toContainText(/could not keep your work.*disk is full/);
  await expect(board.region("Study")).toContainText("Not kept");
  await board.paste("f5d6");
  await expect(board.button("Save to a file")).toBeVisible();
  await expect(board.button("Keep in this browser")).toHaveCount(0);
});
