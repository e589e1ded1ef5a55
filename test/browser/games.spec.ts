import { expect, lastMessage, loadDice, openSheet, settle, test } from "./fixtures.ts";

const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
const box = (within, name) => within.getByRole("textbox", { name, exact: true });

async function enter(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

/** A world of this game with its ready NPC, and a player at the sheet of a new character. */
async function start(join, ruleset) {
  const gm = await join("gm", { world: "empty" });
  await gm.evaluate(async (id) => {
    await game.settings.set("realmspire", "ruleset", id);
    const npcs = await game.packs.get("realmspire.npcs").getDocuments();
    await Actor.create({ ...npcs.find(({ system }) => system.ruleset === id).toObject(), ownership: { default: 1 } });
    await Actor.create({ name: "Ada", type: "character", ownership: { default: 3 } });
  }, ruleset);
  const player = await join("player1", { theme: "light" });
  return { gm, player, sheet: await openSheet(player, "Ada"), dialog: player.locator(".rs-prompt") };
}

test("UESRPG: lucky numbers, a test in degrees, and Luck burned", async ({ join }) => {
  const { player, sheet, dialog } = await start(join, "uesrpg");
  await sheet.getByRole("combobox", { name: "Stealth rank" }).selectOption("Journeyman");
  await enter(box(sheet, "Lucky Numbers"), "7 31,90");
  await expect(sheet.locator(".rs-stats")).toContainText("7, 31, 90");
  await loadDice(player, 64, 22);
  await button(sheet, "Finish").click();
  await expect(lastMessage(player)).toContainText("Lucky: 7, 31, 90, 64 · Unlucky: 22");

  await button(sheet, /^Stealth/).click();
  await button(dialog, "−20").click();
  // 40 faces under the TN, less the unlucky 22, and the lucky 64 and 90.
  await expect(dialog).toContainText(/TN\s*40\s*Chance\s*41%.*Difficult/s);
  await loadDice(player, 22);
  await button(dialog, "Roll").click();
  await expect(lastMessage(player)).toContainText("Critical Failure");
  await button(lastMessage(player), /Cancel the critical/).click();
  await button(dialog, "Burn Luck").click();
  await expect(lastMessage(player)).toContainText(/Success\s*2 degrees/);
  await expect(button(sheet, /^Luck 35/)).toBeVisible();
});

test("Altered Realms: point buy, rolled scores, Strain and sleep", async ({ join }) => {
  const { player, sheet, dialog } = await start(join, "alteredRealms");
  await enter(box(sheet, "Strength"), "18");
  await expect(sheet.locator(".rs-budget")).toHaveText("15 of 32 left");
  await loadDice(player, ...[3, 4, 6, 3, 3, 3].flatMap((face) => [face, face, face, 1]));
  await button(sheet, /^Roll instead/).click();
  await expect(lastMessage(player)).toContainText("Together: 66");
  await sheet.getByRole("combobox", { name: "Strength" }).selectOption("18");
  await expect(sheet.getByRole("combobox", { name: "Dexterity" })).toHaveValue("9");
  await button(sheet, "Finish").click();

  await button(sheet, /^Athletics/).click();
  await button(dialog, "20").click();
  await expect(dialog.locator(".rs-chance")).toHaveText("25%");
  await dialog.getByRole("checkbox", { name: "Strain" }).check();
  await expect(dialog.locator(".rs-chance")).toHaveText("43.75%");
  await loadDice(player, 2, 16);
  await button(dialog, "Roll").click();
  await expect(lastMessage(player)).toContainText(/= 20\s*vs DC 20\s*Success/);
  await expect(box(sheet, "Might")).toHaveValue("3");
  await button(sheet, "Sleep").click();
  await enter(box(dialog, "Hours"), "8");
  await expect(lastMessage(player)).toContainText("For 8 hours");
  await expect(box(sheet, "Might")).toHaveValue("4");
});

test("Three Ranks: the tree, a level, and an opposed check", async ({ join }) => {
  const { gm, player, sheet, dialog } = await start(join, "threeRanks");
  for (let click = 0; click < 4; click++) await button(sheet, "Raise Logic").click();
  await settle(player);
  await expect(sheet.locator(".rs-budget")).toHaveText("17 of 20 left");
  await button(sheet, "Finish").click();
  await expect(sheet.locator("[data-attribute=mind] [data-attribute=reason] [data-attribute=logic]")).toContainText(
    "3",
  );
  await expect(sheet.getByRole("heading", { name: /Skills|Recover/ })).toHaveCount(0);

  await button(sheet, "Advancement").click();
  await button(sheet, "Gain a level").click();
  await expect(sheet.locator(".rs-xp-left dd")).toHaveText("1");
  await button(sheet, /^Buy Logic/).click();
  await expect(button(sheet, /^Mind/)).toContainText("4");

  await button(sheet, "Play").click();
  await button(sheet, /^Opposed check/).click();
  await dialog.getByRole("combobox", { name: "Attribute" }).selectOption("mind");
  await loadDice(gm, 12, 8);
  await button(dialog, "Roll").click();
  await button(lastMessage(gm), /^Mind/).click();
  await expect(lastMessage(player)).toContainText(/12\s+\+4 = 16.*Total 15.*Ada wins/s);
});

test("Unbound Tales: a defence, hit points, a save and an improvement", async ({ join }) => {
  const { gm, player, sheet, dialog } = await start(join, "unboundTales");
  await sheet.getByRole("checkbox", { name: "Trained Body Defence" }).check();
  await enter(sheet.locator('[name="system.overrides.health"]'), "4");
  await button(sheet, "Finish").click();
  await expect(sheet.locator(".rs-stats")).toContainText("Body Defence 11");

  await loadDice(gm, 4, 4, 3, 4);
  await gm.evaluate(async () => {
    await game.realmspire.strike(game.actors.getName("Marsh Raider"), {
      targets: game.actors.getName("Ada"),
      against: "bodyDefence",
    });
  });
  await button(lastMessage(player), "Apply").click();
  await expect(box(sheet, "Hit Points")).toHaveValue("3");
  await loadDice(player, 5, 5);
  await button(sheet, /^Stay Up DC 13/).click();
  await expect(lastMessage(player)).toContainText(/5\s+5\s+\+0 = 10.*Incapacitated gained/s);

  await gm.evaluate(() => game.realmspire.awardXp(game.actors.getName("Ada"), 5));
  await button(sheet, "Rest").click();
  await expect(lastMessage(player)).toContainText("Stamina +4");
  await button(sheet, "Advancement").click();
  await button(sheet, /^Buy Physical Training/).click();
  await button(dialog, "Improve").click();
  await expect(box(sheet, "Stamina")).toHaveValue("14");
});
