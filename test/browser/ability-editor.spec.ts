import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import {
  expect,
  lastMessage,
  loadDice,
  openSheet,
  openTokenSheet,
  settle,
  sheetOf,
  targetToken,
  test,
  token,
} from "./fixtures.ts";

/** Creates an item, in the world or on an actor, and opens its sheet. */
async function newItem(page: Page, data: object, owner?: string): Promise<Locator> {
  const uuid = await page.evaluate(
    async ([source, name]) => {
      const item = await Item.create(source, name ? { parent: game.actors.getName(name) } : {});
      await item.sheet.render(true);
      return item.uuid;
    },
    [data, owner] as const,
  );
  return sheetOf(page, uuid);
}

/** Works the editor as a user does, and counts the clicks. A list takes two, and reaching a box to type in one. */
function editorIn(sheet: Locator) {
  const form = sheet.locator(".rs-ability-form");
  const done = () => settle(sheet.page());
  const editor = {
    clicks: 0,
    sentences: sheet.locator(".rs-sentence"),
    async click(name: string, role: "button" | "menuitem" | "checkbox" = "button") {
      editor.clicks += 1;
      await sheet.getByRole(role, { name, exact: true }).click();
      await done();
    },
    async menu(button: string, entry: string) {
      await editor.click(button);
      await editor.click(entry, "menuitem");
    },
    recipe: (name: string) => editor.menu("Add ability", name),
    async pick(name: string, label: string) {
      editor.clicks += 2;
      await form.getByRole("combobox", { name, exact: true }).last().selectOption({ label });
      await done();
    },
    async type(name: string, text: string) {
      editor.clicks += 1;
      const box = form.getByRole("textbox", { name, exact: true }).last();
      await box.fill(text);
      await box.blur();
      await done();
    },
  };
  return editor;
}

const close = (sheet: Locator) => sheet.evaluate(({ id }) => void foundry.applications.instances.get(id).close());

/** Clicks with Shift, which skips a dialog. */
async function press(within: Locator, name: string) {
  await within
    .getByRole("button", { name: new RegExp(`^${name}`) })
    .first()
    .click({ modifiers: ["Shift"] });
  await settle(within.page());
}

test("Twin Parry takes five clicks and no typing", async ({ join }) => {
  const page = await join("gm");
  const sheet = await newItem(page, { name: "Twin Parry", type: "perk" });
  const editor = editorIn(sheet);
  await editor.recipe("Reroll a failed test");
  for (const name of ["Choose…", "Parry", "Holding two weapons"]) await editor.click(name);
  await expect(editor.sentences).toHaveText(
    "After a test, if the defence is Parry and you hold two weapons, for 1 Stamina: reroll it if it failed.",
  );
  expect(editor.clicks).toBe(5);
  expect(await page.evaluate(() => game.items.getName("Twin Parry").system.abilities)).toMatchObject([
    { when: "afterTest", tags: { all: ["defence.parry", "twoWeapons"] }, outcomes: [{ kind: "reroll" }] },
  ]);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(".rs-abilities").analyze();
  expect(violations).toEqual([]);
});

test("four examples are built with the editor, and played", async ({ join }) => {
  const page = await join("gm", { theme: "light" });
  const brenna = await page.evaluate(() => game.actors.find(({ name }) => name.startsWith("Brenna")).name);
  const worn = { carry: "equipped" };

  let sheet = await newItem(page, { name: "Flaming Sword", type: "weapon", system: worn }, brenna);
  let editor = editorIn(sheet);
  await editor.recipe("Extra damage");
  await editor.pick("Type", "Fire");
  await editor.recipe("Condition on a Critical Win");
  await editor.pick("Condition", "Burning");
  await expect(editor.sentences).toHaveText([
    "On a hit with this item: add 1d6 fire damage.",
    "On a hit with this item, if it is a Critical Win: make the target Burning.",
  ]);
  expect(editor.clicks).toBe(8);
  await close(sheet);

  sheet = await newItem(page, { name: "Ward", type: "spell" }, brenna);
  editor = editorIn(sheet);
  await editor.recipe("Give an effect for a while");
  await editor.click("Needs concentration", "checkbox");
  await expect(editor.sentences).toContainText("+2 to Armor Rating for 3 rounds while you stay Concentrating.");
  await close(sheet);

  sheet = await newItem(page, { name: "Potion of Strength", type: "gear" }, brenna);
  editor = editorIn(sheet);
  await editor.recipe("Give an effect for a while");
  await editor.pick("Changes", "Strength score");
  await editor.type("Value", "4");
  await editor.type("Lasts", "10");
  await editor.pick("Unit", "Minutes");
  await expect(editor.sentences).toHaveText(
    "When used on one target, for one of this item: give the target +4 to Strength score for 10 minutes.",
  );
  await close(sheet);

  sheet = await newItem(page, { name: "Ring of Shadows", type: "gear", system: worn }, brenna);
  editor = editorIn(sheet);
  await editor.recipe("Reroll a failed test");
  await editor.click("Remove Cost");
  await editor.click("Choose…");
  await sheet.getByText("A skill or attribute").click();
  for (const name of ["Stealth", "Done"]) await editor.click(name);
  await editor.menu("Cost, limit, test…", "Limited uses");
  await editor.type("Uses", "3");
  await editor.pick("Counted", "Per Long Rest");
  await expect(editor.sentences).toHaveText("After a test of Stealth, 3 times per Long Rest: reroll it if it failed.");
  await close(sheet);

  const hero = await openSheet(page, brenna);
  await moveTo(hero, 270);
  await hero.evaluate(({ id }) => void foundry.applications.instances.get(id).setPosition({ width: 780 }));
  const card = lastMessage(page);
  const armor = hero.locator(".rs-stats li", { hasText: "Armor" });

  await test.step("the ring rerolls a failed Stealth test", async () => {
    await loadDice(page, 17, 6);
    await press(hero, "Stealth");
    await press(card, "Ring of Shadows");
    expect(await page.evaluate(() => game.messages.contents.at(-1).rolls.map(({ total }) => total))).toEqual([17, 6]);
    await expect(hero.getByLabel("Uses left of Ring of Shadows")).toHaveValue("2");
  });

  await test.step("the ward and the potion last, and say from where", async () => {
    await expect(armor).toHaveText("Armor 3");
    await press(hero, "Ward");
    await expect(armor).toHaveText("Armor 5");
    await press(hero, "Inventory");
    await press(hero, "Use: Potion of Strength");
    expect(await page.evaluate((name) => game.actors.getName(name).system.attributes.strength.score, brenna)).toBe(18);
    await press(hero, "Effects");
    await expect(hero.locator("[data-effect-id]", { hasText: "Potion" })).toContainText(
      /10 minutes left\s+from Brenna/,
    );
    await press(hero.locator(".rs-conditions"), "Concentrating");
    await expect(armor).toHaveText("Armor 3");
    await expect(hero.locator("[data-effect-id]", { hasText: "Ward" })).toHaveCount(0);
    await press(hero, "Play");
  });

  await test.step("the sword adds its fire", async () => {
    await targetToken(page, "Goblin");
    await loadDice(page, 12, 19, 2, 3);
    await press(hero, "Flaming Sword");
    await expect(card).toContainText("fire");
    await press(card, "Apply");
    const health = await page.evaluate(() => canvas.scene.tokens.getName("Goblin").actor.system.pools.health.value);
    // The blade's 2, the fire's 3, and STR 9 with the potion.
    expect(health).toBe(15 - 2 - 3 - 9);
    await expect(card).toContainText("Critical Win");
    expect(await page.evaluate(() => canvas.scene.tokens.getName("Goblin").actor.statuses.has("burning"))).toBe(true);
  });
});

const [BRENNA, TAMSIN] = ["Brenna Ashdown", "Tamsin Reed"];

/** The pools and the conditions of the first token with this name. */
function stateOf(page: Page, name: string) {
  return page.evaluate((wanted) => {
    const { system, statuses } = canvas.scene.tokens.getName(wanted).actor;
    const pools = Object.entries<any>(system.pools).map(([key, { value }]) => [key, value]);
    return { ...Object.fromEntries(pools), conditions: [...statuses] };
  }, name);
}

/** Begins a combat in which these act in order, and returns a way to end a turn with given dice. */
async function fight(gm: Page, names: string[]) {
  await gm.evaluate(async (order) => {
    const combat = await Combat.create({ active: true });
    const combatants = order.map((name, index) => {
      const { id, actorId } = canvas.scene.tokens.getName(name);
      return { tokenId: id, actorId, sceneId: canvas.scene.id, initiative: 20 - index };
    });
    await combat.createEmbeddedDocuments("Combatant", combatants);
    await combat.startCombat();
  }, names);
  await settle(gm);
  return async (...dice: number[]) => {
    await loadDice(gm, ...dice);
    await gm.evaluate(() => void game.combat.nextTurn());
    await settle(gm);
  };
}

test("Bodyguard takes two clicks, and its player takes a hit for an ally", async ({ join }) => {
  const gm = await join("gm");
  const player = await join("player1", { theme: "light" });
  const sheet = await newItem(player, { name: "Bodyguard", type: "perk" }, BRENNA);
  const editor = editorIn(sheet);
  await editor.recipe("Take a hit for an ally");
  await expect(editor.sentences).toHaveText(
    "When an ally within 2 m is hit, for 1 Stamina: take the hit in their place.",
  );
  expect(editor.clicks).toBe(2);
  await close(sheet);

  const ally = await stateOf(gm, TAMSIN);
  await targetToken(gm, TAMSIN);
  await loadDice(gm, 5, 6);
  const goblin = await openTokenSheet(gm, "Goblin");
  await goblin
    .locator("[data-action=playItem]")
    .first()
    .click({ modifiers: ["Shift"] });
  await close(goblin);
  await press(lastMessage(gm), "No defence");
  await press(lastMessage(player), `${BRENNA}: Bodyguard`);
  await expect(lastMessage(gm)).toContainText(`${BRENNA} takes the hit`);
  await press(lastMessage(player), "Apply");
  // The die's 6 and the goblin's 4, less her own armor of 3.
  expect(await stateOf(gm, BRENNA)).toMatchObject({ health: 30 - 7, stamina: 6 - 1 });
  expect(await stateOf(gm, TAMSIN)).toEqual(ally);
});

test("a knife that causes Bleeding takes three clicks, and its wounds add up and wear down", async ({ join }) => {
  const gm = await join("gm");
  const knife = { name: "Serrated Knife", type: "weapon", system: { damage: "1d4", carry: "equipped" } };
  const sheet = await newItem(gm, knife, BRENNA);
  const editor = editorIn(sheet);
  await editor.recipe("Cause Bleeding");
  await editor.type("Amount", "min(dealt, 1)");
  await expect(editor.sentences).toHaveText(
    "On a hit with this item: give the target N points of Bleeding. N is the lower of the damage dealt and 1.",
  );
  expect(editor.clicks).toBe(3);
  await close(sheet);

  await gm.evaluate(async () => {
    const { actor } = canvas.scene.tokens.getName("Goblin");
    await Item.create({ name: "Plate", type: "armor", system: { rating: 8, carry: "equipped" } }, { parent: actor });
  });
  await targetToken(gm, "Goblin");
  const hero = await openSheet(gm, BRENNA);
  const stab = async (damage: number) => {
    await loadDice(gm, 10, 19, damage);
    await press(hero, "Serrated Knife");
    await press(lastMessage(gm), "Apply");
  };
  // She adds 7 to the die, so a 1 does not get through the plate, and a 2 deals 1.
  await stab(1);
  expect(await stateOf(gm, "Goblin")).toMatchObject({ health: 15, conditions: [] });
  await stab(2);
  await stab(2);
  expect(await stateOf(gm, "Goblin")).toMatchObject({ health: 13, conditions: ["bleeding"] });

  const endTurn = await fight(gm, [BRENNA, "Goblin"]);
  await endTurn();
  expect(await stateOf(gm, "Goblin")).toMatchObject({ health: 13 - 2, conditions: ["bleeding"] });
  await endTurn();
  await endTurn();
  expect(await stateOf(gm, "Goblin")).toMatchObject({ health: 11 - 1, conditions: [] });
});

test("Binding Roots is built with two endings, and holds for its upkeep until a test is passed", async ({
  join,
}, info) => {
  const gm = await join("gm");
  const sheet = await newItem(gm, { name: "Binding Roots", type: "spell" }, TAMSIN);
  const editor = editorIn(sheet);
  await editor.recipe("Give a condition");
  await editor.pick("Test", "Strength");
  await editor.pick("Condition", "Restrained");
  await editor.type("Lasts", "");
  await editor.menu("Cost, limit, test…", "A way for it to end early");
  await editor.menu("Cost, limit, test…", "A way for it to end early");
  await editor.pick("Until", "You do not pay an upkeep");
  await gm.screenshot({ path: info.outputPath("roots.png") });
  const upkeep = sheet.locator("[data-ability-field='ends.1.amount']");
  await upkeep.fill("2");
  await upkeep.blur();
  await expect(editor.sentences).toContainText(
    "Restrained, until they pass Strength as their turn ends or you do not pay 2 Mana as your turn starts.",
  );
  await close(sheet);

  const endTurn = await fight(gm, [TAMSIN, "Goblin"]);
  const { mana } = await stateOf(gm, TAMSIN);
  await targetToken(gm, "Goblin");
  await loadDice(gm, 19);
  await press(await openSheet(gm, TAMSIN), "Binding Roots");
  await press(lastMessage(gm), "Apply");
  const held = async () => [(await stateOf(gm, "Goblin")).conditions, (await stateOf(gm, TAMSIN)).mana];
  expect(await held()).toEqual([["restrained"], mana - 2]);
  await endTurn();
  await endTurn(19);
  expect(await held()).toEqual([["restrained"], mana - 4]);
  await endTurn();
  await endTurn(5);
  expect(await held()).toEqual([[], mana - 4]);
});

test("Thunderclap is built with an “if” on two outcomes, and each way of resisting has its own result", async ({
  join,
}, info) => {
  const gm = await join("gm", { theme: "light" });
  const sheet = await newItem(gm, { name: "Thunderclap", type: "spell" }, TAMSIN);
  const editor = editorIn(sheet);
  await editor.recipe("Deal damage");
  await editor.pick("Targets", "Any targets");
  await editor.pick("Test", "Endurance");
  await editor.menu("What happens", "Give a condition");
  await editor.pick("Condition", "Prone");
  await editor.menu("Cost, limit, test…", "An “if” for Give a condition");
  await editor.pick("If", "They fail by a margin");
  await editor.menu("What happens", "Mark");
  await editor.click("It makes them immune to this ability", "checkbox");
  await editor.type("Lasts", "1");
  await editor.pick("Unit", "Days");
  await editor.menu("Cost, limit, test…", "An “if” for Mark");
  await editor.pick("If", "It is resisted");
  await expect(editor.sentences).toContainText(
    /if they fail, deal 1d6 .* by 5 or more, .* Prone; if they pass, .* immune to this ability for 1 day/,
  );
  await gm.screenshot({ path: info.outputPath("thunderclap.png") });
  await close(sheet);

  await targetToken(gm, "Goblin");
  const caster = await openSheet(gm, TAMSIN);
  const endurance = await gm.evaluate(() => game.actors.getName("Goblin").system.attributes.endurance.score);
  const cast = async (...dice: number[]) => {
    await loadDice(gm, ...dice);
    await press(caster, "Thunderclap");
  };
  const applied = async () => {
    await press(lastMessage(gm), "Apply");
    return stateOf(gm, "Goblin");
  };
  await cast(endurance + 4, 3);
  expect(await applied()).toMatchObject({ health: 12, conditions: [] });
  await cast(endurance + 5, 2);
  expect(await applied()).toMatchObject({ health: 10, conditions: ["prone"] });
  await cast(5, 3);
  expect(await applied()).toMatchObject({ health: 10 });
  await cast(3);
  await expect(lastMessage(gm)).toContainText("Immune");
  await gm.evaluate(() => game.time.advance(24 * 3600));
  await cast(endurance + 1, 2);
  expect(await applied()).toMatchObject({ health: 8 });
});

const EMBER = { id: "a", name: "Ember", when: "onHit", outcomes: [{ kind: "extraDamage", type: "fire" }] };
const moveTo = (sheet: Locator, left: number) =>
  sheet.evaluate(({ id }, at) => void foundry.applications.instances.get(id).setPosition({ left: at, top: 0 }), left);

test("an ability is copied by a drag, but not onto its own item", async ({ join }) => {
  const page = await join("gm");
  const from = await newItem(page, { name: "Brand", type: "perk", system: { abilities: [EMBER] } });
  await moveTo(from, 0);
  const to = await newItem(page, { name: "Club", type: "weapon" });
  await moveTo(to, 540);
  for (const sheet of [from, to]) await from.locator(".rs-sentence").dragTo(sheet.locator(".rs-title p"));
  await expect(editorIn(to).sentences).toHaveText("On a hit: add 1d6 fire damage.");
  await expect(editorIn(from).sentences).toHaveCount(1);
  expect(await page.evaluate(() => game.items.getName("Club").system.abilities[0].id)).not.toBe("a");
});

test("an observer reads and copies, and the keyboard alone pastes and edits", async ({ join }) => {
  const gm = await join("gm");
  const uuid = await gm.evaluate(async (ability) => {
    const data = { name: "Brand", type: "perk", system: { abilities: [ability] }, ownership: { default: 2 } };
    return (await Item.create(data)).uuid;
  }, EMBER);
  const page = await join("player1");
  await page.evaluate((address) => void foundry.utils.fromUuidSync(address).sheet.render(true), uuid);
  const seen = (await sheetOf(page, uuid)).locator(".rs-abilities");
  await expect(seen).toContainText("On a hit: add 1d6 fire damage.");
  await expect(seen.locator("button, input, select")).toHaveCount(1);
  await seen.getByRole("button", { name: "Copy Ember" }).press("Enter");

  const owner = await page.evaluate(() => game.user.character.name);
  const sheet = await newItem(page, { name: "Knack", type: "perk" }, owner);
  const { sentences } = editorIn(sheet);
  const focused = sheet.locator(":focus");
  const tabTo = async (name: string) => {
    const wanted = sheet.getByLabel(name, { exact: true }).or(sheet.getByRole("button", { name, exact: true }));
    for (let stops = 0; stops < 20 && !(await focused.and(wanted).count()); stops++) await page.keyboard.press("Tab");
    await expect(focused.and(wanted)).toHaveCount(1);
  };
  await sheet.getByRole("button", { name: "Add ability" }).press("Enter");
  await expect(focused).toHaveText("Paste “Ember”");
  await page.keyboard.press("Enter");
  await expect(focused).toHaveText("Ember");
  await tabTo("Choose…");
  await page.keyboard.press("Enter");
  await expect(focused).toHaveText("Done");
  for (const key of ["Tab", "ArrowRight", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await expect(sentences).toHaveText("On a hit, if it is in melee: add 1d6 fire damage.");
  await expect(focused).toHaveText("Melee");
  await tabTo("Amount");
  await page.keyboard.type("2d4 + STRR");
  await expect(sentences, "before it is saved").toContainText("add 2d4 + STRR fire damage");
  await page.keyboard.press("Enter");
  await expect(sheet.getByRole("alert")).toHaveText("Amount: A formula cannot use “STRR” here.");
  for (const key of ["Backspace", "Tab"]) await page.keyboard.press(key);
  await expect(sheet.getByRole("alert")).toHaveCount(0);
  await expect(focused).toHaveAccessibleName("Type");
  await tabTo("Cost, limit, test…");
  await page.keyboard.press("Enter");
  await expect(focused).toHaveText("A cost");
  await page.keyboard.press("Enter");
  await expect(sentences).toContainText("for 1 Stamina");
  await expect(focused, "a line came in above it").toHaveText("Cost, limit, test…");
});

test("tags, a typed formula and a lent weapon are entered, and a dropped Weakness asks for its type", async ({
  join,
}, info) => {
  const page = await join("gm");
  const sheet = await newItem(page, { name: "Grave Ward", type: "perk" }, "Brenna Ashdown");
  const editor = editorIn(sheet);
  await sheet.getByLabel("Tags", { exact: true }).fill("Holy,  old");
  await editor.recipe("Extra damage");
  await expect(sheet.getByLabel("Tags", { exact: true })).toHaveValue("holy, old");
  await editor.type("Amount", "d6+x");
  await editor.click("Choose…");
  await sheet.getByText("Tags of creatures and items").click();
  await editor.type("The other side is", "Undead");
  await editor.menu("What happens", "Give or change an item");
  await sheet.locator("[data-action=chooseAbilityItem]").click();
  const chooser = page.locator(".rs-prompt");
  await chooser.getByLabel("Item", { exact: true }).selectOption({ label: "Dagger" });
  await chooser.getByRole("button", { name: "Done" }).click();
  await expect(editor.sentences).toHaveText(
    "On a hit, if it is a Strike and the target is tagged “undead”: add 1d6 + X damage and give the target Dagger.",
  );
  await expect(sheet.getByLabel("Its number (X)")).toHaveValue("1");
  await page.screenshot({ path: info.outputPath("editor.png") });

  await page.evaluate(async () => {
    const traits = await game.packs.get("realmspire.traits").getDocuments();
    const weakness = traits.find(({ name }) => name === "Weakness");
    const { element } = await game.actors.getName("Brenna Ashdown").sheet.render(true);
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", JSON.stringify(weakness.toDragData()));
    element.querySelector(".tab.active").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await chooser.getByLabel("Type").selectOption({ label: "Cold" });
  await chooser.getByLabel("Amount").fill("5");
  await page.screenshot({ path: info.outputPath("weakness.png") });
  await chooser.getByRole("button", { name: "Add" }).click();
  await expect
    .poll(() => page.evaluate(() => game.actors.getName("Brenna Ashdown").system.protection.guards))
    .toEqual([{ of: "cold", value: 5, label: "Weakness (Cold, 5)" }]);
});

test("a player makes a summons, and its wolves come and go with it", async ({ join }, info) => {
  const gm = await join("gm", { ping: 400 });
  await gm.evaluate(async () => {
    const { _id, ...data } = game.actors.find(({ type }) => type === "npc").toObject();
    await Actor.create({ ...data, name: "Wolf", prototypeToken: { name: "Wolf" }, ownership: { default: 3 } });
  });
  const page = await join("player1");
  const sheet = await newItem(page, { name: "Call the Pack", type: "perk" }, "Brenna Ashdown");
  const editor = editorIn(sheet);
  await editor.recipe("Summon a creature");
  await editor.type("How many", "2");
  await editor.type("Lasts", "d4");
  await expect(editor.sentences).toHaveText("When used, for an action: summon 2 × Wolf for 1d4 minutes.");
  await page.screenshot({ path: info.outputPath("editor.png") });
  await page.evaluate(async () => {
    const item = game.actors.getName("Brenna Ashdown").items.getName("Call the Pack");
    await item.sheet.close();
    await game.realmspire.useItem(item);
  });
  await expect(token(page, "Wolf", 1)).toBeVisible();
  await page.screenshot({ path: info.outputPath("wolves.png") });
  await lastMessage(gm).getByRole("button", { name: "Undo all" }).click();
  await expect(token(page, "Wolf")).toHaveCount(0);
});

test("a GM forbids Strikes, and the player is asked before making one", async ({ join }, { outputDir }) => {
  const [gm, player] = [await join("gm"), await join("player1")];
  const sheet = await newItem(gm, { name: "Calm", type: "perk" }, "Tamsin Reed");
  const editor = editorIn(sheet);
  await editor.recipe("Forbid an action");
  await editor.click("Remove They resist");
  await editor.pick("Changes", "Cannot attack with a Strike");
  await expect(editor.sentences).toHaveText(
    "When used on one target, for an action: keep the target from making Strikes for 2 rounds.",
  );
  await sheet.screenshot({ path: `${outputDir}/editor.png` });
  await gm.evaluate(async () => {
    const [item, targets] = [
      game.actors.getName("Tamsin Reed").items.getName("Calm"),
      game.actors.getName("Brenna Ashdown"),
    ];
    await game.realmspire.apply(await game.realmspire.useItem(item, { targets }));
  });
  await targetToken(player, "Goblin");
  const own = await openSheet(player, "Brenna Ashdown");
  await own.locator("[data-action=playItem]").first().click();
  await expect(player.getByText("cannot attack with a Strike (Calm).")).toBeVisible();
  await player.screenshot({ path: `${outputDir}/asked.png` });
  await player.getByRole("button", { name: "Go ahead", exact: true }).click();
  await expect(player.locator(".rs-test-dialog")).toBeVisible();
});

test("a player lights a place and teleports, from recipes", async ({ join }, { outputDir }) => {
  const [gm, player] = [await join("gm"), await join("player1")];
  const sentences = {
    "Light a place":
      "When aimed at a circle of 5 m radius, for an action: fill the area with bright light. The area stays for 10 minutes.",
    Teleport: "When aimed at a point within 10 m, for an action: teleport to where the area is centred.",
  };
  await gm.evaluate(() => canvas.scene.tokens.contents[2].update({ x: 900, y: 600 }).then(() => null));
  await targetToken(player, "Goblin");
  for (const [name, sentence] of Object.entries(sentences)) {
    const sheet = await newItem(gm, { name, type: "perk" }, "Brenna Ashdown");
    await editorIn(sheet).recipe(name);
    await expect(editorIn(sheet).sentences).toHaveText(sentence);
    await sheet.screenshot({ path: `${outputDir}/${name}.png` });
    const own = await openSheet(player, "Brenna Ashdown");
    await own
      .getByRole("button", { name: new RegExp(`^(Use )?${name}`) })
      .first()
      .click();
    await player.getByRole("button", { name: "Use", exact: true }).click();
    await expect(lastMessage(player)).toContainText(name);
    await player.evaluate(() => game.user.character.sheet.close().then(() => null));
  }
  await expect(lastMessage(player)).toContainText("Teleported");
  await expect(player.locator(".map-light")).toHaveCount(1);
  await player.screenshot({ path: `${outputDir}/map.png` });
  expect(await gm.evaluate(() => canvas.scene.tokens.map(({ x, y }) => `${x} ${y}`)[0])).toBe("1000 600");
});

test("a web for two targets lets a player spend an action to break free", async ({ join }, { outputDir }) => {
  const [gm, player] = [await join("gm"), await join("player1")];
  const outcomes = [{ kind: "condition", condition: "restrained" }];
  const abilities = [{ id: "a", targets: "several", ends: [{ until: "passed", skill: "strength" }], outcomes }];
  const sheet = await newItem(gm, { name: "Web", type: "perk", system: { abilities } }, "Tamsin Reed");
  const editor = editorIn(sheet);
  await sheet.locator("[data-action=toggleAbility]").click();
  await editor.menu("Cost, limit, test…", "A limit on its targets");
  await editor.type("At most", "2");
  await editor.pick("Tries", "An action");
  await expect(editor.sentences).toHaveText(
    "When used on up to 2 targets: make each target Restrained, until they spend an action and pass Strength.",
  );
  await sheet.screenshot({ path: `${outputDir}/editor.png` });
  await gm.evaluate(async () => {
    const [{ id, actor, actorId }] = canvas.scene.tokens.contents;
    const web = game.actors.getName("Tamsin Reed").items.getName("Web");
    await game.realmspire.apply(await game.realmspire.useItem(web, { targets: actor }));
    const combat = await Combat.create({ active: true });
    const fighter = { tokenId: id, actorId, sceneId: canvas.scene.id, initiative: 9 };
    await combat.createEmbeddedDocuments("Combatant", [fighter]);
    await combat.startCombat();
  });
  await expect(lastMessage(player)).toContainText("Start of turn");
  await player.screenshot({ path: `${outputDir}/offer.png` });
  await loadDice(gm, 5);
  await lastMessage(player)
    .getByRole("button", { name: /Restrained|Web/ })
    .click();
  await expect.poll(() => player.evaluate(() => game.user.character.statuses.has("restrained"))).toBe(false);
});

test("a table with a die for each target halves Speed", async ({ join }, { outputDir }) => {
  const [gm, player] = [await join("gm"), await join("player1")];
  const abilities = [{ id: "a", targets: "several", outcomes: [{ kind: "effect", if: { on: "die" } }] }];
  const sheet = await newItem(gm, { name: "Mire", type: "perk", system: { abilities } }, "Brenna Ashdown");
  const editor = editorIn(sheet);
  await sheet.locator("[data-action=toggleAbility]").click();
  await editor.pick("Changes", "Half Striding Speed");
  await editor.click("Thrown for each target", "checkbox");
  await expect(editor.sentences).toHaveText(
    "When used on any number of targets: if a target's own d6 shows 5 to 6, halve that target's Striding Speed.",
  );
  await targetToken(player, "Goblin");
  await targetToken(player, "Goblin", { index: 1, add: true });
  await loadDice(gm, 6, 1);
  await (
    await openSheet(player, "Brenna Ashdown")
  )
    .getByRole("button", { name: /^(Use )?Mire/ })
    .first()
    .click();
  await expect(lastMessage(player)).toContainText("Rolled 1d6: 6");
  const speeds = () =>
    gm.evaluate(() => canvas.scene.tokens.contents.slice(2).map(({ actor }) => actor.system.creature.stats.speed));
  const [speed] = await speeds();
  await lastMessage(gm)
    .getByRole("button", { name: /^Apply/ })
    .first()
    .click();
  await expect.poll(speeds).toEqual([Math.floor(speed / 2), speed]);
  await gm.screenshot({ path: `${outputDir}/table.png` });
});

test("a player summons a creature where a circle is aimed", async ({ join }, { outputDir }) => {
  const [gm, player] = [await join("gm"), await join("player1")];
  await gm.evaluate(async () => {
    await Actor.create({ name: "Wolf", type: "npc", ownership: { default: 3 } });
    await canvas.scene.tokens.contents[2].update({ x: 900, y: 600 });
  });
  const editor = editorIn(await newItem(gm, { name: "Call", type: "perk" }, "Brenna Ashdown"));
  await editor.recipe("Summon a creature");
  await editor.menu("Cost, limit, test…", "An area");
  await expect(editor.sentences).toHaveText(
    "When aimed at a point, for an action: summon Wolf where the area is centred for 1 minute.",
  );
  await targetToken(player, "Goblin");
  await (
    await openSheet(player, "Brenna Ashdown")
  )
    .getByRole("button", { name: /^(Use )?Call/ })
    .first()
    .click();
  await player.getByRole("button", { name: "Use", exact: true }).click();
  const places = () => player.evaluate(() => canvas.scene.tokens.map(({ x, y }) => `${x} ${y}`).slice(4));
  await expect.poll(places).toEqual(["1000 600"]);
  await player.evaluate(() => game.user.character.sheet.close().then(() => null));
  await player.screenshot({ path: `${outputDir}/summoned.png` });
});
