import { entry, expect, openPack, openTab, test } from "./fixtures.ts";

const chooseGame = (page, id) => page.evaluate((game_) => game.settings.set("realmspire", "ruleset", game_), id);
const listed = async (page) => (await openTab(page, "Compendia")).locator("[data-pack]:visible");

test("a world that changes its game has that game's compendia, Quick NPC and words", async ({ join }) => {
  const gm = await join("gm", { world: "empty" });
  const player = await join("player1", { world: "empty" });
  await expect(await listed(player)).toHaveText(["Equipment", "Perks", "Sample Spells", "Ready Characters", "Guide"]);
  await chooseGame(gm, "uesrpg");
  await expect(await listed(player)).toHaveText(["UESRPG 3e Equipment", "Ready Characters", "Guide"]);
  await expect((await openPack(player, "Ready Characters")).locator("li.folder").first()).toContainText("Sera Voln");

  await (await openTab(gm, "Actors")).getByRole("button", { name: "Quick NPC" }).click();
  await gm.getByRole("group", { name: "Threat" }).getByRole("button", { name: "3" }).click();
  await gm.getByRole("button", { name: /^Brute/ }).click();
  const sheet = gm.locator(".rs-npc");
  await expect(sheet.getByRole("button", { name: /^Combat Style/ })).toContainText("Journeyman");
  await expect(sheet).not.toContainText("Power Rank");

  // The brute keeps its game in play.
  await chooseGame(gm, "realmspire");
  await expect(entry(await openPack(player, "UESRPG 3e Equipment"), "Longsword")).toBeVisible();
});
