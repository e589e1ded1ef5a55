import { EXAMPLES } from "../support/example-abilities.ts";
import { expect, lastMessage, loadDice, openSheet, settle, targetToken, test } from "./fixtures.ts";

test("an archer picks arrows and a perk in the dialog, and the GM applies half", async ({ join }, { outputDir }) => {
  const [gm, player] = [await join("gm", { theme: "light" }), await join("player2")];
  const items = ["frostArrows", "aimedShot", "ward"].map((key) => EXAMPLES[key]);
  await gm.evaluate((data) => game.actors.getName("Tamsin Reed").createEmbeddedDocuments("Item", data), items);
  await targetToken(player, "Goblin");
  const sheet = await openSheet(player, "Tamsin Reed");
  await sheet.locator("[data-action=playItem]", { hasText: "Shortbow" }).first().click();
  const dialog = player.locator(".rs-test-dialog");
  await expect(dialog.locator(".rs-target-number")).toHaveText("16");
  await dialog.getByRole("checkbox", { name: "Aimed Shot" }).check();
  await expect(dialog.locator(".rs-target-number")).toHaveText("22");
  await dialog.getByLabel("Ammunition").selectOption({ label: "Frost Arrow ×10" });
  await dialog.screenshot({ path: `${outputDir}/dialog.png` });
  await loadDice(gm, 10, 5, 2, 3);
  await dialog.getByRole("button", { name: "Roll" }).click();

  const card = lastMessage(gm);
  await card.getByText("12 damage").click();
  await expect(card).toContainText("Frost Arrow 1d4 cold +3");
  await card.screenshot({ path: `${outputDir}/card.png` });
  await card.getByRole("button", { name: "Apply half" }).click();
  await settle(gm);
  await expect(lastMessage(player)).toContainText("6 damage dealt");
  expect(await gm.evaluate(() => canvas.scene.tokens.contents[2].actor.system.pools.health.value)).toBe(9);
});
