import { expect, lastMessage, openSheet, settle, test } from "./fixtures.ts";

test("a GM disguises a cursed ring, its wearer learns nothing, and one click identifies it", async ({ join }, {
  outputDir,
}) => {
  const [gm, player] = [await join("gm", { theme: "light" }), await join("player1", { ping: 400 })];
  await gm.evaluate(async () => {
    const effects = [{ name: "Woe", changes: [{ key: "realmspire.test.all", mode: 0, value: "-2" }] }];
    const system = { carry: "equipped", price: 900, description: "<p>It feeds on hope.</p>" };
    const parent = game.actors.getName("Brenna Ashdown");
    await (await Item.create({ name: "Ring of Woe", type: "gear", system, effects }, { parent })).sheet.render(true);
  });
  const item = gm.locator(".rs-item");
  await item.getByRole("button", { name: "Make unidentified" }).click();
  await item.getByLabel("Name for players").fill("Plain ring");
  await item.getByLabel("Price for players").fill("12");
  await item.getByLabel("Cursed").check();
  await settle(gm);
  await item.screenshot({ path: `${outputDir}/gm.png` });

  const sheet = await openSheet(player, "Brenna Ashdown");
  await sheet.getByRole("button", { name: "Inventory" }).click();
  const row = sheet.locator("li[data-item-id]", { hasText: "Plain ring" });
  await row.locator("[aria-haspopup]").click();
  await player.getByRole("menuitem", { name: "Carry" }).click();
  await expect(player.locator("#notifications")).toContainText("Plain ring will not leave its bearer");
  await row.locator("[aria-haspopup]").click();
  await player.getByRole("menuitem", { name: "Open" }).click();
  await expect(player.locator(".rs-item")).toContainText("Unidentified");
  await player.screenshot({ path: `${outputDir}/player.png` });
  expect(await player.content()).not.toMatch(/Woe|feeds on hope|Cursed/);

  await item.getByRole("button", { name: "Identify" }).click();
  await expect(lastMessage(player)).toContainText("Plain ring turns out to be Ring of Woe.");
  await expect(player.locator(".rs-item")).toContainText("It feeds on hope.");
  await gm.screenshot({ path: `${outputDir}/identified.png` });
  await lastMessage(gm).getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => player.content()).not.toMatch(/Woe|feeds on hope|Cursed/);
});
