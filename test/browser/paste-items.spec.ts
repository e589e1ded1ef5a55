import { readFileSync } from "node:fs";
import { expect, openTab, readWrites, test } from "./fixtures.ts";

const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
const rows = Array.from({ length: 200 }, (_, index) => `Blade ${index + 1}\t${index + 1} gl\t1d8\tred`);
const TABLE = ["Name\tPrice\tDamage\tColour", ...rows].join("\n");

test("200 items take three clicks, and their export corrects them", async ({ join }) => {
  const gm = await join();
  const window = gm.locator(".rs-import-items");
  const items = await openTab(gm, "Items");
  const before = await gm.evaluate(() => game.items.size);
  await button(items, "Paste Items").click();
  await expect(window.getByRole("textbox")).toBeFocused();
  await gm.keyboard.insertText(TABLE);
  await expect(window).toContainText("The column “Colour” is not known");
  await expect(window.locator(".rs-import-rows > li")).toHaveCount(200);
  await button(window, "Create 200 items").dblclick();
  await expect(window).toBeHidden();
  expect((await readWrites(gm)).map(({ data }) => data.length)).toEqual([200]);

  await button(items, "Paste Items").click();
  await window.getByRole("textbox").fill(TABLE);
  await expect(button(window, "Nothing to change")).toBeDisabled();
  await window.getByRole("combobox", { name: "Colour" }).selectOption("Description");
  await expect(window.getByRole("status")).toHaveText("Everything was understood.");
  await expect(button(window, "Update 200 items")).toBeEnabled();

  const [download] = await Promise.all([gm.waitForEvent("download"), button(window, "Export as CSV").click()]);
  const corrected = readFileSync(await download.path(), "utf8").replace("Blade 7,Weapon,7,", "Blade 7,Weapon,70,");
  const choose = (buffer) =>
    window.locator("[type=file]").setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await choose(Buffer.from("Name,Price\nÉpée,1", "latin1"));
  await expect(gm.getByText("a.csv is not UTF-8")).toBeVisible();
  await choose(Buffer.from(corrected));
  await expect(window.locator(".rs-import-rows > li").first()).toContainText("Price 7 70");
  await button(window, "Update 1 item").click();
  await expect(window).toBeHidden();
  expect(await gm.evaluate(() => [game.items.size, game.items.getName("Blade 7").system.price])).toEqual([
    before + 200,
    70,
  ]);

  const player = await join("player1");
  await expect(button(await openTab(player, "Items"), "Paste Items")).toHaveCount(0);
});
