import { expect, ready, settle, sheetOf, test } from "./fixtures.ts";

const BRENNA = "Brenna Ashdown";

async function slowed(page) {
  await page.goto(`${page.url()}&ping=400`);
  await ready(page);
  return page;
}

async function show(page, name, tab?, left = 20) {
  const uuid = await page.evaluate(
    async ([wanted, id, x]) => {
      const { sheet, uuid: address } = game.actors.getName(wanted);
      await sheet.render({ force: true, position: { left: x, top: 0 } });
      if (id) sheet.changeTab(id, "primary");
      return address;
    },
    [name, tab, left],
  );
  return sheetOf(page, uuid);
}

const money = (page) => page.evaluate((name) => game.actors.getName(name).system.money, BRENNA);
const prompt = (page) => page.locator(".rs-prompt");

test("on a slow line every typed change counts, and a price that has changed is not charged", async ({ join }) => {
  const gm = await join("gm");
  await gm.evaluate(async () => {
    const items = [{ name: "Lamp", type: "gear", system: { price: 7 } }];
    const system = { money: 200, shop: { isMerchant: true } };
    await Actor.create({ name: "Odo", type: "loot", system, items, ownership: { default: 2 } });
  });
  const ann = await slowed(await join("player1"));
  const purse = (await show(ann, BRENNA, "inventory")).getByRole("textbox", { name: "Galleons" });
  const gift = gm.evaluate(
    (name) => game.realmspire.groupAction(game.actors.getName(name), "money", { amount: 20 }).then(() => null),
    BRENNA,
  );
  for (const text of ["-10", "-5"]) {
    await purse.fill(text);
    await purse.press("Tab");
  }
  await gift;
  await expect(purse).toHaveValue("47");

  const shop = await show(ann, "Odo", undefined, 500);
  await shop.getByRole("button", { name: "Buy: Lamp" }).click();
  await expect(prompt(ann)).toContainText("47 → 40");
  await gm.evaluate(() =>
    game.actors
      .getName("Odo")
      .update({ "system.shop.markup": 70 })
      .then(() => null),
  );
  await ann.keyboard.press("Enter");
  await expect(ann.getByText("The price has changed to 12")).toBeVisible();
  expect(await money(gm)).toBe(47);
  if (await prompt(ann).isVisible()) await prompt(ann).getByRole("button", { name: "Cancel" }).click();

  await shop.getByRole("button", { name: "Sell several" }).click();
  await prompt(ann)
    .getByLabel(/Longsword \(wielded\)/)
    .check();
  await prompt(ann)
    .getByLabel(/^Dagger/)
    .check();
  const total = Number(/In all: (\d+)/.exec(await prompt(ann).innerText())[1]);
  await prompt(ann).getByRole("button", { name: "Sell" }).click();
  await expect.poll(() => money(gm)).toBe(47 + total);
});

test("a number that is selected stays so when another user changes it, and typing replaces it", async ({ join }) => {
  const [gm, ann] = [await join("gm"), await join("player1")];
  const purse = (await show(ann, BRENNA, "inventory")).getByRole("textbox", { name: "Galleons" });
  await purse.selectText();
  await gm.evaluate((name) => void game.actors.getName(name).update({ "system.money": 120 }), BRENNA);
  await expect(purse).toHaveValue("120");
  await ann.keyboard.type("-5");
  expect(await purse.inputValue()).toBe("-5");
  await ann.keyboard.press("Enter");
  await expect.poll(() => money(gm)).toBe(115);
});

test("a description that is being typed goes with its item, or is shown if the item is deleted", async ({ join }) => {
  const [gm, ann] = [await join("gm"), await join("player1")];
  async function write(page, name, text) {
    const uuid = await page.evaluate(
      async ([owner, wanted]) => {
        const item = game.actors.getName(owner).items.getName(wanted);
        await item.sheet.render({ force: true });
        return item.uuid;
      },
      [BRENNA, name],
    );
    const editor = (await sheetOf(page, uuid)).locator("prose-mirror");
    await editor.hover();
    await editor.getByRole("button", { name: "Edit" }).click();
    await editor.locator(".editor-content").fill(text);
  }
  await write(gm, "Longsword", "Forged in Emberfall");
  await ann.evaluate(async (name) => {
    await game.realmspire.give(
      game.actors.getName(name).items.getName("Longsword"),
      game.actors.getName("Tamsin Reed"),
    );
  }, BRENNA);
  await expect
    .poll(() => gm.evaluate(() => game.actors.getName("Tamsin Reed").items.getName("Longsword")?.system.description))
    .toContain("Forged in Emberfall");

  await write(ann, "Dagger", "My mother's");
  await gm.evaluate((name) => game.realmspire.discard(game.actors.getName(name).items.getName("Dagger")), BRENNA);
  await expect(prompt(ann)).toContainText("My mother's");
});

test("a GM makes a companion, its owner loads it, and the party stays in town", async ({ join }) => {
  const gm = await join("gm");
  await gm.evaluate(async () => {
    const owner = game.users.find(({ character }) => character?.name === "Brenna Ashdown");
    await Actor.create({ name: "Mule", type: "npc", ownership: { [owner.id]: 3 } });
  });
  const mule = await show(gm, "Mule");
  await mule.getByRole("button", { name: "Travels with the party" }).click();
  await expect(mule.getByRole("button", { name: "Travels with the party" })).toHaveAttribute("aria-pressed", "true");
  await gm.evaluate(() =>
    game.actors
      .getName("Mule")
      .sheet.close()
      .then(() => null),
  );

  const ann = await slowed(await join("player1"));
  await (await show(ann, BRENNA, "inventory")).getByRole("button", { name: "Move gear within the party" }).click();
  for (const name of [/^Torch/, /^Dagger/]) await prompt(ann).getByLabel(name).check();
  await prompt(ann).getByRole("button", { name: "Give" }).click();
  await expect.poll(() => gm.evaluate(() => game.actors.getName("Mule").items.size)).toBe(2);
  await settle(gm);

  await gm.keyboard.press("Shift+G");
  const screen = gm.locator(".rs-screen");
  await expect(screen).toContainText(/Room for more:.*Mule/);
  await screen.getByLabel("All of Party").check();
  await screen.getByRole("button", { name: "Days in town" }).click();
  await prompt(gm).getByLabel("Days", { exact: true }).fill("10");
  await prompt(gm).getByLabel("Daily cost").fill("4");
  await gm.keyboard.press("Enter");
  await expect.poll(() => money(gm)).toBe(2);
  await screen.getByRole("button", { name: "Undo 10 days in town" }).click();
  await expect.poll(() => money(gm)).toBe(42);
});
