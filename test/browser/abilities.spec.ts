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

test("a caster is asked whether to spend a use that makes the spell cheaper", async ({ join }, { outputDir }) => {
  const player = await join("player2");
  const abilities = [{ id: "a0", uses: { back: "rest.long" }, outcomes: [{ kind: "discount", amount: "3" }] }];
  const items = [EXAMPLES.ward, { name: "Thrift", type: "perk", system: { abilities } }];
  await player.evaluate(async (data) => {
    const tamsin = game.actors.getName("Tamsin Reed");
    await tamsin.createEmbeddedDocuments("Item", data);
    await tamsin.items.getName("Ward").update({ system: { memorised: true } });
  }, items);
  const sheet = await openSheet(player, "Tamsin Reed");
  await sheet.getByRole("button", { name: "Spells & Perks" }).click();
  await sheet.getByRole("button", { name: "Cast Ward" }).click();
  const dialog = player.locator(".application", { hasText: "The full cost" });
  await dialog.getByRole("combobox", { name: "Cost" }).selectOption({ index: 1 });
  await dialog.screenshot({ path: `${outputDir}/discount.png` });
  await dialog.getByRole("button", { name: /^(Spend|Roll)$/ }).click();
  await expect(lastMessage(player)).toContainText("Ward gained");
  expect(await player.evaluate(() => game.actors.getName("Tamsin Reed").system.pools.mana.value)).toBe(25 - 1);
});

test("a spell's cost and discount are chosen in the dialog of its test", async ({ join }) => {
  const player = await join("player2");
  const discount = { id: "a0", uses: { back: "rest.long" }, outcomes: [{ kind: "discount", amount: "3" }] };
  const prices = [{ pool: "mana", amount: 4, upTo: 40 }];
  const spell = {
    id: "a0",
    targets: "self",
    test: { skill: "focus" },
    prices,
    outcomes: [{ kind: "heal", amount: "1" }],
  };
  await player.evaluate(
    (items) => game.user.character.createEmbeddedDocuments("Item", items).then(() => null),
    [
      { name: "Mend", type: "spell", system: { memorised: true, abilities: [spell] } },
      { name: "Thrift", type: "perk", system: { abilities: [discount] } },
    ],
  );
  await (await openSheet(player, "Tamsin Reed")).getByRole("button", { name: /^Mend/ }).click();
  const dialog = player.locator(".rs-test-dialog");
  await dialog.getByRole("textbox", { name: "Mana" }).fill("27");
  await dialog.getByRole("button", { name: "Roll" }).click();
  await expect(dialog.getByRole("alert")).toContainText("Mana");
  await dialog.getByRole("combobox", { name: "Cost" }).selectOption({ index: 1 });
  await dialog.getByRole("button", { name: "Roll" }).click();
  await expect.poll(() => player.evaluate(() => game.user.character.system.pools.mana.value)).toBe(25 - 24);
});
