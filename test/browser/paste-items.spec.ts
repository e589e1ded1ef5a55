import { readFileSync } from "node:fs";
import { entry, expect, openTab, readWrites, test } from "./fixtures.ts";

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
  await expect(window).toContainText("200 rows name no type of item, and were read as Weapon.");
  await expect(window).toContainText("Page 1 of 3");
  await button(window, "Create 200 items").dblclick();
  await expect(window).toBeHidden();
  expect((await readWrites(gm)).map(({ data }) => data.length)).toEqual([200]);

  await button(items, "Paste Items").click();
  await window.getByRole("textbox").fill(TABLE);
  await expect(button(window, "Nothing to change")).toBeDisabled();
  await window.getByRole("combobox", { name: "Colour", exact: true }).selectOption("Description");
  await expect(window.getByRole("status")).toHaveText("Compare the marks with your text.");
  await expect(button(window, "Update 200 items")).toBeEnabled();

  const [download] = await Promise.all([gm.waitForEvent("download"), button(window, "Export as CSV").click()]);
  const corrected = readFileSync(await download.path(), "utf8").replace("Blade 7,Weapon,7,", "Blade 7,Weapon,70,");
  const choose = (buffer) =>
    window.locator("[type=file]").setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await choose(Buffer.from("Name,Price\nÉpée,1", "latin1"));
  await expect(gm.getByText("a.csv is not UTF-8")).toBeVisible();
  await choose(Buffer.from(corrected));
  await expect(button(window, "Update 1 item")).toBeEnabled();
  await button(window, "Next page").click();
  await expect(window.locator(".rs-line-header")).toBeVisible();
  await button(window, "Next page").click();
  await button(window, "Previous page").click();
  await expect(window.locator(".rs-line-changes")).toHaveText("Price 7 70");
  await button(window, "Update 1 item").click();
  await expect(window).toBeHidden();
  expect(await gm.evaluate(() => [game.items.size, game.items.getName("Blade 7").system.price])).toEqual([
    before + 200,
    70,
  ]);

  const player = await join("player1");
  await expect(button(await openTab(player, "Items"), "Paste Items")).toHaveCount(0);
});

test("a price list is corrected in its preview, and players can see it", async ({ join }) => {
  const gm = await join();
  const window = gm.locator(".rs-import-items");
  const items = await openTab(gm, "Items");
  const list =
    "Weapons\nName | Cost | Weight | Hurt\nPikke | 30 sp | 10 lb. | 1d10\nMaul | 4 gp | 5 lb. | 2d6\nJunk | 1 gp | 1 lb. | 1";
  const source = window.getByRole("textbox", { name: "Table of items" });
  const menu = (name) => window.getByRole("combobox", { name, exact: true });
  await button(items, "Paste Items").click();
  await source.fill(list);
  await expect(window).toContainText("3 weights are counted in “lb”.");
  await window.getByRole("textbox", { name: "How much Bulk is 1 lb?" }).fill("0,2");
  await window.getByRole("textbox", { name: "How many Galleons is 1 sp?" }).fill("0.1");
  await gm.keyboard.press("Tab");
  await menu("Hurt").selectOption("Damage");
  await expect(window.getByRole("row", { name: /Junk/ })).toContainText(/1 Galleon(?!s)/);
  await menu("Line 5").selectOption("Leave out");
  await expect(window.getByRole("row", { name: /Pikke/ })).toContainText(/30 sp\s+3 Galleons.*10 lb.\s+2 Bulk/s);
  await button(window, "Create 2 items").click();
  await expect(window).toBeHidden();

  await button(items, "Paste Items").click();
  await source.fill(list.replace("Pikke", "Pike").replace(/\nJunk.*/, ""));
  await expect(window).toContainText("it is like “Pikke”");
  await button(window, "Show line 3").click();
  await expect(menu("Line 3")).toBeFocused();
  await menu("Line 3").selectOption("Update Pikke (Weapon)");
  await expect(window.locator(".rs-line-changes")).toHaveText("Name Pikke Pike");
  await button(window, "Update 1 item").click();
  await expect(window).toBeHidden();

  await gm.evaluate(() => Actor.create({ name: "Guard", type: "npc", items: [game.items.getName("Maul").toObject()] }));
  await button(items, "Paste Items").click();
  await source.fill("Weapon,Price\nMaul,9");
  await button(window, "Update 1 item").click();
  await button(gm.locator(".rs-book"), "Update 1 copy").click();
  await expect(gm.locator(".rs-book")).toBeHidden();
  expect(await gm.evaluate(() => game.actors.getName("Guard").items.getName("Maul").system.price)).toBe(9);

  const player = await join("player1");
  await expect(entry(await openTab(player, "Items"), "Pike")).toBeVisible();
});
