import AxeBuilder from "@axe-core/playwright";
import {
  entry,
  expect,
  failNextWrite,
  lastMessage,
  openPack,
  openTab,
  readNotices,
  readWrites,
  selectToken,
  settle,
  sheetOf,
  test,
  token,
} from "./fixtures.ts";

const BRENNA = "Brenna Ashdown";
const TAMSIN = "Tamsin Reed";

const WCAG = ["wcag2a", "wcag2aa", "wcag21aa"];

const uuidOf = (page, name) => page.evaluate((wanted) => game.actors.getName(wanted).uuid, name);

/** Opens an inventory where it covers neither the tokens nor the sidebar. */
async function inventory(page, uuid, position = { left: 290, top: 0, width: 770, height: 765 }) {
  await page.evaluate(
    async ([address, place]) => {
      const { sheet } = await foundry.utils.fromUuid(address);
      await sheet.render({ force: true, position: place });
      if (sheet.tabGroups.primary) sheet.changeTab("inventory", "primary");
      await sheet.render();
    },
    [uuid, position],
  );
  return sheetOf(page, uuid);
}

const row = (sheet, name) =>
  sheet.locator("[data-item-id]").filter({ has: sheet.page().getByText(name, { exact: true }) });
const names = (sheet, carry) => sheet.locator(`[data-carry=${carry}] .rs-entry b`);
const heading = (sheet, name) => sheet.getByRole("heading", { name });
const prompt = (page) => page.locator(".rs-prompt");

async function count(page, name, uuid) {
  await settle(page);
  return page.evaluate(
    ([wanted, address]) => {
      const stacks = foundry.utils.fromUuidSync(address).items.filter((item) => item.name === wanted);
      return stacks.map((item) => item.system.quantity);
    },
    [name, uuid],
  );
}

/** Begins a real drag and holds it over the target. */
async function hold(source, target) {
  await source.hover({ position: { x: 60, y: 12 } });
  await source.page().mouse.down();
  await target.hover();
  await target.hover();
}

async function drag(source, target, { shift = false } = {}) {
  const page = source.page();
  await hold(source, target);
  if (shift) await page.keyboard.down("Shift");
  await target.hover();
  await page.mouse.up();
  if (shift) await page.keyboard.up("Shift");
}

async function choose(sheet, name, label) {
  await sheet
    .getByRole("button", { name: `Actions: ${name}` })
    .first()
    .click();
  await sheet.getByRole("menuitem", { name: label }).click();
}

test("within a sheet, a drag sorts, packs, unpacks, equips, splits and merges (fault 4)", async ({ join }) => {
  const page = await join("player1");
  const brenna = await uuidOf(page, BRENNA);
  const sheet = await inventory(page, brenna);
  const stored = () => page.evaluate(() => game.user.character.items.map(({ id, system }) => [id, system.quantity]));
  const before = await stored();

  await row(sheet, "Dagger").dragTo(row(sheet, "Torch"), { targetPosition: { x: 90, y: 30 } });
  await expect(names(sheet, "carried")).toHaveText(["Torch", "Dagger"]);
  expect(await stored()).toEqual(before);

  await drag(row(sheet, "Torch"), row(sheet, "Backpack"));
  await expect(row(sheet, "Backpack")).toContainText("holds 0.75 of 20 Bulk");
  await drag(row(sheet, "Backpack"), row(sheet, "Backpack").locator(".rs-bulk"));
  await expect.poll(() => readNotices(page)).toMatchObject([{ message: "A container cannot go inside itself." }]);

  await drag(row(sheet, "Torch"), heading(sheet, "Carried"), { shift: true });
  await prompt(page).getByRole("button", { name: "OK" }).click();
  await expect.poll(() => count(page, "Torch", brenna)).toEqual([2, 1]);
  await drag(row(sheet, "Torch").first(), row(sheet, "Torch").last());
  await expect.poll(() => count(page, "Torch", brenna)).toEqual([3]);

  await hold(row(sheet, "Chain Shirt"), heading(sheet, "Carried"));
  await expect(sheet.locator(".rs-load-preview")).toContainText(/9\.25 → 13\.25/);
  await page.mouse.up();
  await expect(sheet.locator(".rs-load")).toContainText("Load 13.25");
  await drag(row(sheet, "Dagger"), heading(sheet, "Worn or wielded"));
  await expect(names(sheet, "equipped")).toContainText(["Dagger"]);
});

test("a player hands things to another's token and name, once with two GMs, and the receiver undoes it (fault 11)", async ({
  join,
}) => {
  const gm = await join("gm");
  await join("gm2");
  const [giver, receiver] = [await join("player1"), await join("player2")];
  const [brenna, tamsin] = [await uuidOf(gm, BRENNA), await uuidOf(gm, TAMSIN)];
  await gm.evaluate((name) => game.actors.getName(name).update({ "ownership.default": 1 }), TAMSIN);
  const sheet = await inventory(giver, brenna);

  await drag(row(sheet, "Dagger"), token(giver, TAMSIN).locator("img").first());
  await expect(lastMessage(giver)).toContainText(`${BRENNA} → ${TAMSIN}`);
  expect([await count(gm, "Dagger", brenna), await count(gm, "Dagger", tamsin)]).toEqual([[], [2]]);
  const cards = (await readWrites(gm)).filter(({ documentName }) => documentName === "ChatMessage");
  expect(cards.map(({ action }) => action)).toEqual(["create", "update"]);
  await expect(lastMessage(giver).getByRole("button", { name: "Undo" })).toHaveCount(0);
  await lastMessage(receiver).getByRole("button", { name: "Undo" }).click();
  await expect(row(sheet, "Dagger")).toBeVisible();
  expect(await count(gm, "Dagger", tamsin)).toEqual([1]);

  await drag(row(sheet, "Torch"), entry(await openTab(giver, "Actors"), TAMSIN), { shift: true });
  await prompt(giver).getByLabel("Quantity").fill("2");
  await giver.keyboard.press("Enter");
  await expect(row(sheet, "Torch")).toContainText("×1");
  expect(await count(gm, "Torch", tamsin)).toEqual([2]);

  // The GM's client drops out after delivering, and the second GM's finishes.
  await failNextWrite(gm, { action: "delete", documentName: "Item" }, "disconnect");
  await drag(row(sheet, "Longsword"), token(giver, TAMSIN).locator("img").first());
  await expect(row(sheet, "Longsword")).toHaveCount(0);
  await gm.close();
  expect(await count(receiver, "Longsword", tamsin)).toEqual([1]);
});

test("with no GM, a gift gets a notice and changes nothing; an observer cannot drag (fault 11)", async ({ join }) => {
  const page = await join("player1");
  const sheet = await inventory(page, await uuidOf(page, BRENNA));
  await drag(row(sheet, "Dagger"), token(page, TAMSIN).locator("img").first());
  await expect.poll(() => readNotices(page)).toMatchObject([{ message: "This needs a GM to be online." }]);
  expect(await readWrites(page)).toEqual([]);

  const gm = await join("gm");
  await gm.evaluate((name) => game.actors.getName(name).update({ "ownership.default": 2 }), TAMSIN);
  await settle(page);
  const theirs = await inventory(page, await uuidOf(page, TAMSIN));
  await expect(row(theirs, "Dagger")).toHaveAttribute("draggable", "false");
});

test("a compendium drag previews the load on any tab and offers to pay; folders and full bags are copied", async ({
  join,
}) => {
  const page = await join("gm");
  const brenna = await uuidOf(page, BRENNA);
  const sheet = await inventory(page, brenna, { left: 0, top: 0, width: 770, height: 765 });
  await sheet.getByRole("button", { name: "Play", exact: true }).click();
  await page.evaluate(
    (uuid) =>
      foundry.utils
        .fromUuidSync(uuid)
        .createEmbeddedDocuments("Item", [{ name: "Anvil", type: "gear", system: { bulk: 25 } }]),
    brenna,
  );
  const pack = await openPack(page, "Equipment");

  await hold(entry(pack, "Chest"), heading(sheet, "Skills"));
  await expect(sheet.locator(".rs-load-preview")).toContainText(/34\.25 → 42\.25 \/ 40\s+Encumbrance 1/);
  await page.mouse.up();
  await expect(sheet.locator(".rs-load-preview")).toHaveCount(0);
  await expect(prompt(page)).toContainText(/Galleons afterwards\s*42 → \d+[^]*34\.25 → 42\.25/);
  await prompt(page).getByRole("button", { name: "Buy" }).click();
  await expect(sheet.locator(".rs-states")).toContainText("Encumbrance 1");
  await drag(entry(pack, "Buckler"), heading(sheet, "Skills"));
  await prompt(page).getByRole("button", { name: "Buy" }).click();
  await sheet.getByRole("button", { name: "Inventory" }).click();
  await expect(sheet.getByRole("textbox", { name: "Galleons" })).toHaveValue("26");

  await drag(pack.locator("summary", { hasText: "Containers" }), sheet.getByRole("searchbox"));
  await prompt(page).getByLabel("No money changes hands").check();
  await prompt(page).getByRole("button", { name: "Confirm" }).click();
  await expect(row(sheet, "Quiver")).toHaveCount(1);
  expect(await count(page, "Chest", brenna)).toEqual([2]);
  await drag(entry(pack, "Plate Armor"), sheet.getByRole("searchbox"));
  await prompt(page).getByRole("button", { name: "Buy" }).click();
  await expect(prompt(page)).toContainText(/\d+ short[^]*does not have enough Galleons/);
  await prompt(page).getByRole("button", { name: "Cancel" }).click();
  await expect(row(sheet, "Plate Armor")).toHaveCount(0);

  await choose(sheet, "Torch", "Pack…");
  await prompt(page).getByLabel("Container").selectOption("Sack");
  await prompt(page).getByRole("button", { name: "OK" }).click();
  await expect(row(sheet, "Sack")).toContainText("holds 0.75");
  const items = await openTab(page, "Items");
  await drag(row(sheet, "Sack"), entry(items, "Mace"));
  await drag(entry(items, "Sack"), sheet.locator(".rs-burden"));
  await expect.poll(() => count(page, "Torch", brenna)).toEqual([3, 3]);

  await choose(sheet, "Sack", "Delete…");
  await expect(prompt(page)).toContainText("Sack holds 1 item");
  await prompt(page).getByRole("button", { name: "Delete", exact: true }).click();
  await expect(row(sheet, "Sack")).toHaveCount(1);
  await expect(row(sheet, "Torch")).toHaveCount(2);
});

test("a GM stocks a merchant from a folder, and a player buys by a button and sells by a drag", async ({ join }) => {
  const [gm, ann] = [await join("gm"), await join("player1", { theme: "light" })];
  const uuid = await gm.evaluate(async () => (await Actor.create({ name: "Odo's Stall", type: "loot" })).uuid);
  const stall = await inventory(gm, uuid, { left: 290, top: 0, width: 480, height: 760 });
  await stall.getByRole("button", { name: "Merchant" }).click();
  await stall.getByRole("button", { name: "Open to players" }).click();
  await stall.getByLabel("Endless stock and money").check();
  await stall.getByRole("textbox", { name: "Markup %" }).fill("50");
  await gm.keyboard.press("Tab");
  await drag(
    (await openPack(gm, "Equipment")).locator("summary", { hasText: "Containers" }),
    stall.getByRole("searchbox"),
  );
  await expect(row(stall, "Satchel")).toContainText("∞");

  const sheet = await inventory(ann, await uuidOf(ann, BRENNA), { left: 0, top: 0, width: 700, height: 765 });
  const shop = await inventory(ann, uuid, { left: 640, top: 0, width: 420, height: 760 });
  const price = Math.ceil(
    1.5 * (await gm.evaluate(() => game.actors.getName("Odo's Stall").items.getName("Satchel").system.price)),
  );
  await expect(shop.getByRole("button", { name: /Take|Split/ })).toHaveCount(0);
  await shop.getByRole("button", { name: "Buy: Satchel" }).click();
  await prompt(ann).getByLabel("Quantity").fill("2");
  await expect(prompt(ann)).toContainText(`42 → ${42 - 2 * price}`);
  await ann.keyboard.press("Enter");
  await expect(shop.getByRole("button", { name: "Sell: Satchel" })).toBeVisible();

  await drag(row(sheet, "Dagger"), shop.getByRole("searchbox"));
  await prompt(ann).getByRole("button", { name: "Sell" }).click();
  await expect(row(shop, "Dagger")).toContainText("×1");
  await lastMessage(ann).getByRole("button", { name: "Undo" }).click();
  await expect(row(sheet, "Dagger")).toBeVisible();
  await expect(sheet.getByRole("textbox", { name: "Galleons" })).toHaveValue(`${42 - 2 * price}`);
  expect((await new AxeBuilder({ page: ann }).include(".rs-loot").withTags(WCAG).analyze()).violations).toEqual([]);
});

test("a sale says at once that the merchant cannot pay, and stays open for a smaller one", async ({ join }) => {
  const [gm, ann] = [await join("gm"), await join("player1")];
  const uuid = await gm.evaluate(async (name) => {
    const system = { money: 5, shop: { isMerchant: true, rate: 50 } };
    const pearls = { name: "Pearl", type: "gear", system: { price: 10, quantity: 3 } };
    await Item.create(pearls, { parent: game.actors.getName(name) });
    return (await Actor.create({ name: "Odo", type: "loot", system, ownership: { default: 2 } })).uuid;
  }, BRENNA);
  await settle(gm);
  const shop = await inventory(ann, uuid, { left: 300, top: 0 });
  await shop.getByRole("button", { name: "Sell: Pearl" }).click();
  await expect(prompt(ann)).toContainText("Odo cannot afford this.");
  await prompt(ann).getByRole("button", { name: "Sell" }).click();
  await expect(prompt(ann).getByRole("alert")).toHaveText("Odo does not have enough Galleons to pay 15.");
  await prompt(ann).getByLabel("Quantity").fill("1");
  await expect(prompt(ann)).not.toContainText("cannot afford");
  await prompt(ann).getByRole("button", { name: "Sell" }).click();
  await expect(lastMessage(ann)).toContainText("For 5 Galleons");
});

test("unlinked tokens trade, fall and become one pile, which players take and share", async ({ join }) => {
  const gm = await join("gm");
  const player = await join("player1", { theme: "light" });
  const goblins = await Promise.all([0, 1].map((index) => token(gm, "Goblin", index).getAttribute("data-actor-uuid")));
  await selectToken(gm, BRENNA);
  const first = await inventory(gm, goblins[0], { left: 50, top: 40 });
  const second = await inventory(gm, goblins[1], { left: 560, top: 40 });
  await drag(row(first, "Spear"), second.locator(".rs-header"));
  await expect(row(first, "Spear")).toHaveCount(0);
  expect(await count(gm, "Spear", goblins[1])).toEqual([1, 1]);

  await gm.evaluate(async (uuids) => {
    for (const actor of uuids.map((uuid) => foundry.utils.fromUuidSync(uuid))) {
      await actor.update({ system: { money: actor.items.size > 0 ? 5 : 4, pools: { health: { value: 0 } } } });
      await actor.sheet.close();
    }
  }, goblins);
  await (await openTab(gm, "Actors")).getByRole("button", { name: "Loot the defeated" }).click();
  await expect(token(gm, "Goblin")).toHaveCount(0);
  await settle(gm);

  const brenna = await uuidOf(gm, BRENNA);
  const pile = await inventory(player, await uuidOf(gm, "Spoils from Goblin"), { left: 500, top: 40 });
  await expect(row(pile, "Spear")).toContainText("×2");
  const { violations } = await new AxeBuilder({ page: player })
    .include(".rs-loot .window-content")
    .withTags(WCAG)
    .analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);
  await pile.getByRole("button", { name: "Split Galleons" }).click();
  await prompt(player).getByRole("button", { name: "Split", exact: true }).click();
  await expect(pile.getByRole("textbox", { name: "Galleons" })).toHaveValue("1");
  await drag(row(pile, "Spear"), token(player, BRENNA).locator("img").first(), { shift: true });
  await prompt(player).getByRole("button", { name: "OK" }).click();
  await expect(row(pile, "Spear")).toContainText("×1");
  await pile.getByRole("button", { name: "Take all" }).click();
  await expect(pile).toContainText("Nothing here.");
  expect(await count(gm, "Spear", brenna)).toEqual([2]);
  expect(await player.evaluate(() => game.user.character.system.money)).toBe(47);

  await gm.locator(".rs-loot").getByRole("button", { name: "Open to players" }).click();
  await expect(pile).toContainText("It is closed.");
  await expect(pile.getByRole("button", { name: "Take all" })).toHaveCount(0);
});

test("the keyboard alone searches, equips, sorts and gives", async ({ join }) => {
  const gm = await join("gm");
  const page = await join("player1");
  const sheet = await inventory(page, await uuidOf(page, BRENNA));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const pick = async (label) => {
    await expect(sheet.getByRole("menuitem").first()).toBeFocused();
    const labels = (await sheet.getByRole("menuitem").allInnerTexts()).map((text) => text.trim());
    await press(...Array(labels.indexOf(label)).fill("ArrowDown"), "Enter");
  };
  const { violations } = await new AxeBuilder({ page }).include(".rs-inventory").withTags(WCAG).analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);

  await sheet.getByRole("searchbox").pressSequentially("dag");
  await expect(sheet.locator(".rs-goods .rs-entry b")).toHaveText(["Dagger"]);
  await press("Tab", "Tab", "Tab", "Enter");
  await pick("Wear or wield");
  await expect(names(sheet, "equipped")).toHaveText(["Dagger"]);
  await sheet.getByRole("searchbox").fill("");
  await expect(sheet.locator(".rs-goods .rs-entry")).toHaveCount(6);

  const menu = sheet.getByRole("button", { name: "Actions: Dagger" });
  await menu.press("Enter");
  await pick("Move up");
  await expect(names(sheet, "equipped").nth(1)).toHaveText("Dagger");
  await expect(menu).toBeFocused();
  await press("Enter");
  await pick("Give…");
  await expect(prompt(page).getByRole("button", { name: "Give" })).toBeFocused();
  await press("Enter");
  await expect.poll(async () => count(gm, "Dagger", await uuidOf(gm, TAMSIN))).toEqual([2]);
});
