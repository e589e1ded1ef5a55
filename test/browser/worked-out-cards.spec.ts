import { EXAMPLES } from "../support/example-abilities.ts";
import { expect, lastMessage, loadDice, openSheet, settle, targetToken, test } from "./fixtures.ts";

const button = (within, name) => within.getByRole("button", { name: new RegExp(`^${name}`) }).first();
const pinned = async (page) => {
  await settle(page);
  return page.locator(`#chat [data-message-id="${await lastMessage(page).getAttribute("data-message-id")}"]`);
};

test("a fight with a flaming, poisoned sword, a ward, Luck and Undo out of order", async ({ join }, { outputDir }) => {
  const [gm, player] = [await join("gm"), await join("player1", { theme: "light" })];
  const { flamingSword, poisonedBlade, ward } = EXAMPLES;
  const abilities = [...flamingSword.system.abilities, { ...poisonedBlade.system.abilities[0], id: "a2" }];
  await gm.evaluate(
    async ([sword, spell]) => {
      const [brenna, , goblin] = canvas.scene.tokens.contents.map(({ actor }) => actor);
      await brenna.items.getName("Longsword").delete();
      await Item.create(sword, { parent: brenna });
      const combat = await Combat.create({ active: true });
      const combatants = canvas.scene.tokens.contents.map(({ id, actorId, parent }, index) => {
        return { tokenId: id, actorId, sceneId: parent.id, initiative: 20 - index };
      });
      await combat.createEmbeddedDocuments("Combatant", combatants);
      await combat.startCombat();
      await game.realmspire.useItem(await Item.create(spell, { parent: goblin }), { anyway: true });
    },
    [{ ...flamingSword, system: { ...flamingSword.system, abilities } }, ward],
  );
  const goblin = async () => {
    await settle(gm);
    return gm.evaluate(() => {
      const { pools, creature } = canvas.scene.tokens.contents[2].actor.system;
      return [
        pools.health.value,
        ...["burning", "slowed", "concentrating"].filter((key) => creature.conditions.has(key)),
      ];
    });
  };
  const shoot = async (name) => {
    for (const [who, page] of Object.entries({ gm, player }))
      await page.locator("#sidebar").screenshot({ path: `${outputDir}/${name}-${who}.png` });
  };
  const warding = await pinned(gm);

  // Brenna misses with a 19. Her reroll of 8 beats a Dodge of 5, for 1 + 7, and 1 of fire. The ward takes off 2.
  await targetToken(player, "Goblin");
  const sheet = await openSheet(player, "Brenna Ashdown");
  await loadDice(gm, 19);
  await button(sheet, "Flaming Sword").click({ modifiers: ["Shift"] });
  const strike = await pinned(gm);
  await loadDice(gm, 8, 5, 1, 1);
  await button(lastMessage(player), "Reroll").click();
  await settle(gm);
  await shoot("hit");
  // The goblin fails to resist the poison.
  await loadDice(gm, 19);
  await button(strike, "Apply").click();
  expect(await goblin()).toEqual([15 - 7, "slowed", "concentrating"]);
  await shoot("applied");

  await button(warding, "Undo").click();
  expect(await goblin()).toEqual([15 - 9, "slowed"]);
  await shoot("ward-undone");
  await button(strike, "Undo").click();
  expect(await goblin()).toEqual([15]);

  // A torch that is lit after a March rests on the time that the March took.
  await gm.evaluate(() => game.combat.delete());
  await gm.evaluate(() => game.realmspire.groupAction([game.actors.getName("Tamsin Reed")], "march").then(() => null));
  const march = await pinned(gm);
  await player.evaluate(async () => {
    await game.realmspire.useItem(game.user.character.items.getName("Torch"));
  });
  await settle(gm);
  await march.getByText("No Undo").hover();
  await expect(gm.locator("#tooltip")).toContainText("Torch");
  await gm.screenshot({ path: `${outputDir}/no-undo.png` });
  await button(lastMessage(player), "Undo").click();
  await expect(button(march, "Undo")).toBeVisible();
});
