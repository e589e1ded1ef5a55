// The manual's pictures. `npm run pictures` takes all, and `npm run pictures -- -g "shop|strike"` some.
import type { Locator, Page } from "@playwright/test";
import { lastMessage, loadDice, openTab, settle, sheetOf, targetToken } from "../browser/fixtures.ts";
import { picture } from "./camera.ts";
import { CORIN, HEDDA, ORK, WOLF, YSOLDE } from "./stage.ts";

const button = (within, name) => within.getByRole("button", { name: new RegExp(`^\\W*${name}`) }).first();
const prompt = (page) => page.locator(".rs-prompt");

async function press(within: Locator, name: string, modifiers: "Shift"[] = []): Promise<void> {
  await button(within, name).click({ modifiers });
  await settle(within.page());
}

async function place(window: Locator, position: object): Promise<Locator> {
  await window.evaluate(({ id }, to) => void foundry.applications.instances.get(id).setPosition(to), position);
  return window;
}

async function open(page: Page, uuid: string, position = {}): Promise<Locator> {
  await settle(page);
  await page.evaluate((address) => void foundry.utils.fromUuidSync(address).sheet.render(true), uuid);
  return place(await sheetOf(page, uuid), { left: 290, top: 10, ...position });
}

async function sheetFor(page: Page, name: string, tab = "Play", position = {}): Promise<Locator> {
  const sheet = await open(page, await page.evaluate((wanted) => actorOf(wanted).uuid, name), position);
  await press(sheet, tab);
  return sheet;
}

async function tool(gm: Page, tab: "Actors" | "Items" | "Settings", name: string, selector: string): Promise<Locator> {
  await press(await openTab(gm, tab), name);
  await openTab(gm, "Chat");
  return gm.locator(selector);
}

async function screenWithParty(gm: Page): Promise<Locator> {
  const screen = await tool(gm, "Actors", "GM screen", ".rs-screen");
  await screen.getByRole("checkbox", { name: "All of Party" }).check();
  return screen;
}

async function beginCombat(gm: Page): Promise<void> {
  await gm.evaluate(async () => {
    const combat = await Combat.create({ active: true });
    const combatants = canvas.scene.tokens.contents.map(({ id, actorId, parent }, index) => {
      return { tokenId: id, actorId, sceneId: parent.id, initiative: 15 - 2 * index };
    });
    await combat.createEmbeddedDocuments("Combatant", combatants);
    await combat.startCombat();
  });
  await settle(gm);
}

/** A loot actor that the players may open. */
function createLoot(gm: Page, name: string, goods: string[], money: number): Promise<string> {
  return gm.evaluate(
    async (loot) => {
      const items = await fromPack("equipment", loot.goods);
      const data = { name: loot.name, type: "loot", items, system: { money: loot.money }, ownership: { default: 2 } };
      return (await Actor.create(data)).uuid;
    },
    { name, goods, money },
  );
}

async function openShop(gm: Page): Promise<[string, Locator]> {
  const uuid = await createLoot(gm, "Odo's Stall", ["Healing Potion", "Lantern", "Oil Flask", "Rope", "Mace"], 200);
  const stall = await open(gm, uuid, { height: 660 });
  await press(stall, "Merchant");
  return [uuid, stall];
}

picture("sheet", ({ player }) => sheetFor(player, HEDDA));

picture("creation", async ({ gm }) => {
  const uuid = await gm.evaluate(async () => (await Actor.create({ name: "Ada", type: "character" })).uuid);
  const sheet = await open(gm, uuid);
  for (const name of ["Raise Agility", "Lower Charisma", "Athletics", "Stealth", "Hunter"]) await press(sheet, name);
  return sheet;
});

picture("test-dialog", async ({ player }) => {
  await press(await sheetFor(player, HEDDA), "Athletics");
  await press(prompt(player), "−5");
  return prompt(player);
});

picture("test-card", async ({ player }) => {
  await loadDice(player, 18);
  await press(await sheetFor(player, HEDDA), "Athletics", ["Shift"]);
  return lastMessage(player);
});

picture("contest", async ({ gm, player }) => {
  await loadDice(gm, 11, 6);
  await targetToken(player, ORK);
  await press(await sheetFor(player, CORIN), "Contest with Stealth", ["Shift"]);
  await press(lastMessage(gm), "Observation");
  return lastMessage(player);
});

picture("strike-dialog", async ({ player }) => {
  await targetToken(player, ORK);
  await press(await sheetFor(player, CORIN), "Shortbow");
  return prompt(player);
});

picture("strike-card", async ({ gm, player }) => {
  await beginCombat(gm);
  await loadDice(gm, 13, 19, 6);
  await targetToken(player, ORK);
  await press(await sheetFor(player, HEDDA), "Longsword", ["Shift"]);
  return lastMessage(gm);
});

picture("spell", async ({ gm, player }) => {
  await loadDice(gm, 8, 19, 4, 3);
  await targetToken(player, WOLF);
  await gm.evaluate(async (name) => {
    const [spell] = await fromPack("spells", ["Rime Needle"]);
    await actorOf(name).createEmbeddedDocuments("Item", [{ ...spell, system: { ...spell.system, memorised: true } }]);
  }, YSOLDE);
  await press(await sheetFor(player, YSOLDE), "Rime Needle", ["Shift"]);
  return lastMessage(player);
});

picture("inventory", async ({ player }) => {
  const sheet = await sheetFor(player, HEDDA, "Inventory", { height: 720 });
  await press(sheet, "Use: Torch");
  return sheet;
});

picture("buying", async ({ gm, player }) => {
  const [uuid] = await openShop(gm);
  await press(await open(player, uuid), "Buy: Lantern");
  return prompt(player);
});

picture("loot", async ({ gm, player }) => {
  return open(player, await createLoot(gm, "Spoils", ["Battleaxe", "Rope", "Healing Potion"], 37), { height: 420 });
});

picture("advancement", async ({ gm, player }) => {
  await gm.evaluate((name) => game.realmspire.awardXp(actorOf(name), 400, "The bridge").then(() => null), HEDDA);
  const sheet = await sheetFor(player, HEDDA, "Advancement");
  await press(sheet, "Find and buy a perk");
  await press(player.locator(".rs-finder"), "Buy Pack Mule");
  await player.locator(".rs-finder").getByRole("searchbox").press("Escape");
  return sheet;
});

picture("finder", async ({ player }) => {
  await press(await sheetFor(player, HEDDA, "Inventory"), "Add an item");
  const finder = player.locator(".rs-finder");
  await finder.getByRole("searchbox").fill("weapons under 20 galleons");
  await press(finder, "Handaxe");
  return finder;
});

picture("tracker", async ({ gm }) => {
  await beginCombat(gm);
  await gm.evaluate((name) => game.realmspire.shiftPool(actorOf(name), "actions", -1).then(() => null), HEDDA);
  return (await openTab(gm, "Combat")).locator(".combatant").all();
});

picture("turn-bar", async ({ gm, player }) => {
  await beginCombat(gm);
  await button(player.locator(".rs-turn-bar"), "Longsword").waitFor();
  return player.locator(".rs-turn-bar");
});

picture("forecast", async ({ gm }) => {
  await press(await tool(gm, "Actors", "GM screen", ".rs-screen"), "Forecast");
  const forecast = gm.locator(".rs-forecast");
  await forecast.getByRole("status").getByText("of 1,000 fights").waitFor({ timeout: 60_000 });
  return forecast;
});

picture("gm-screen", async ({ gm }) => {
  await gm.evaluate((name) => game.realmspire.damage(actorOf(name), 16).then(() => null), CORIN);
  return place(await screenWithParty(gm), { height: 490 });
});

picture("request", async ({ gm, player }) => {
  await loadDice(gm, 9, 17);
  await gm.evaluate(
    async (names) => {
      const card = await game.realmspire.request(names.map(actorOf), { skill: "athletics" });
      for (const side of [0, 1]) await game.realmspire.answer(card, "roll", { side });
    },
    [HEDDA, CORIN, YSOLDE],
  );
  return lastMessage(player);
});

picture("long-task", async ({ gm }) => {
  await loadDice(gm, 12, 7, 19);
  await gm.evaluate(
    async (names) => {
      const terms = { skill: "athletics", goal: 30, attempts: 3, help: true, note: "Clear the rockfall" };
      await game.realmspire.rollForAbsent(await game.realmspire.request(names.map(actorOf), terms));
    },
    [HEDDA, CORIN, YSOLDE],
  );
  return lastMessage(gm);
});

picture("journey", async ({ gm }) => {
  await press(await screenWithParty(gm), "Journey");
  await prompt(gm).getByLabel("Days", { exact: true }).fill("3");
  await prompt(gm).getByLabel("Terrain").selectOption("2");
  return prompt(gm);
});

picture("shop", async ({ gm }) => (await openShop(gm))[1]);

picture("quick-npc", ({ gm }) => tool(gm, "Actors", "Quick NPC", ".rs-quick-npc"));

picture("npc", async ({ gm }) => {
  const uuid = await gm.evaluate(async () => {
    const all = await game.packs.get("realmspire.npcs").getDocuments();
    const troll = all.find(({ name }) => name === "Bridge Troll");
    return (await Actor.create(game.actors.fromCompendium(troll, { clearFolder: true }))).uuid;
  });
  return open(gm, uuid, { height: 760 });
});

picture("paste-npcs", async ({ gm }) => {
  const window = await tool(gm, "Actors", "Paste NPCs", ".rs-import");
  await window.getByRole("textbox").fill(`Ork Raider
STR 14, END 12, AGI 9, PER 8, INT 6, WLP 9, CHA 5, LCK 4
Skills: Fighting Style II, Athletics I, Intimidation I
Gear: Longsword, 3 x Torch
Traits: Regeneration 2
Morale 7`);
  await window.getByRole("article").waitFor();
  return place(window, { width: 940, height: 440 });
});

picture("paste-items", async ({ gm }) => {
  const window = await tool(gm, "Items", "Paste Items", ".rs-import-items");
  await window.getByRole("textbox").fill(`Name, Type, Price, Weight, Damage, Rating
Boar Spear, Weapon, 12 gl, 6 lb., 1d8 piercing,
Quilted Coat, Light armor, 10, 8 lb., , 1
Whetstone, Gear, 1, 1 lb., ,`);
  await button(window, "Create 3 items").waitFor();
  return place(window, { height: 600 });
});

picture("ability", async ({ gm }) => {
  const uuid = await gm.evaluate(async () => (await Item.create({ name: "Twin Parry", type: "perk" })).uuid);
  const sheet = await open(gm, uuid);
  await press(sheet, "Add ability");
  await sheet.getByRole("menuitem", { name: "Reroll a failed test" }).click();
  for (const name of ["Choose…", "Parry", "Holding two weapons", "Done"]) await press(sheet, name);
  return sheet;
});

picture("house-rules", async ({ gm }) => {
  const window = await tool(gm, "Settings", "House Rules", ".rs-house-rules");
  const formula = window.getByRole("group", { name: "Health", exact: true }).getByRole("textbox");
  await formula.fill("6 × END");
  await formula.press("Enter");
  return place(window, { height: 560 });
});

for (const [name, ruleset] of Object.entries({
  uesrpg: "uesrpg",
  "altered-realms": "alteredRealms",
  "three-ranks": "threeRanks",
  "unbound-tales": "unboundTales",
})) {
  picture(name, async ({ gm }) => {
    const uuid = await gm.evaluate(async (id) => {
      const all = await game.packs.get("realmspire.characters").getDocuments();
      const hero = all.find(({ system }) => system.ruleset === id);
      return (await Actor.create(game.actors.fromCompendium(hero, { clearFolder: true }))).uuid;
    }, ruleset);
    return open(gm, uuid);
  });
}
