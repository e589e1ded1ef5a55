import { expect, lastMessage, readNotices, settle, sheetOf, test } from "./fixtures.ts";

// Both players are 400 ms from the server, so each click is made before the last one has shown.
const [BRENNA, TAMSIN] = ["Brenna Ashdown", "Tamsin Reed"];
const SLOW = { ping: 400 };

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

/** Single clicks, with no wait for the control to be ready again. */
const clicks = (control, count = 1) =>
  control.evaluate((element, times) => {
    for (let left = times; left > 0; left--)
      element.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
  }, count);

const prompt = (page) => page.locator(".rs-prompt");
const read = (page, name, path) =>
  page.evaluate(([wanted, key]) => foundry.utils.getProperty(game.actors.getName(wanted).system, key), [name, path]);
const held = (page, item) =>
  page.evaluate((name) => game.actors.map(({ items }) => items.getName(name)?.system.quantity ?? 0), item);
const warnings = async (...pages) => (await Promise.all(pages.map(readNotices))).flat().map(({ message }) => message);

const createLoot = (gm, system, items) =>
  gm.evaluate((data) => Actor.create(data).then(() => null), {
    name: "Odo",
    type: "loot",
    system,
    items,
    ownership: { default: 2 },
  });

test("every step of a pool or a stack counts, beside a GM's", async ({ join }) => {
  const [gm, ann] = [await join("gm"), await join("player1", SLOW)];
  const [own, gms] = [await show(ann, BRENNA, "inventory"), await show(gm, BRENNA, "inventory")];
  const lower = (sheet) => sheet.locator("[data-pool=health] [data-step='-1']");
  const more = (sheet) => sheet.locator("[data-item-id]", { hasText: "Torch" }).locator("[data-step='1']").first();
  await Promise.all([clicks(lower(own), 5), clicks(lower(gms), 2), clicks(more(own), 3), clicks(more(gms), 2)]);
  for (const text of ["-3", "-3", "+1"]) {
    await own.locator("[data-pool=health] input").fill(text);
    await ann.keyboard.press("Enter");
  }
  await expect(own.locator("[data-pool=health] input")).toHaveValue("18");
  await settle(ann);
  expect([await read(gm, BRENNA, "pools.health.value"), await held(gm, "Torch")]).toEqual([18, [8, 0, 0]]);
  expect(await warnings(gm, ann)).toEqual([]);
});

test("two players who reach for the same loot get it once", async ({ join }) => {
  const gm = await join("gm");
  const gear = ["Gem", "Idol"].map((name) => ({ name, type: "gear", system: { quantity: 2 } }));
  await createLoot(gm, { money: 30 }, gear);
  const players = [await join("player1", SLOW), await join("player2", SLOW)];
  const sheets = await Promise.all(players.map((page) => show(page, "Odo")));
  await Promise.all(sheets.map((sheet) => clicks(sheet.locator("[aria-label='Take: Gem']"), 2)));
  await expect.poll(() => warnings(...players)).toHaveLength(1);
  await Promise.all(sheets.map((sheet) => clicks(sheet.locator("[data-action=takeAll]"), 2)));
  await expect.poll(() => warnings(...players)).toHaveLength(2);
  await settle(gm);
  for (const name of ["Gem", "Idol"]) expect((await held(gm, name)).toSorted()).toEqual([0, 0, 0, 2]);
  expect((await read(gm, BRENNA, "money")) + (await read(gm, TAMSIN, "money"))).toBe(42 + 65 + 30);
});

test("the last lamp is sold once, a second Enter buys nothing, and two Undos refund once", async ({ join }) => {
  const gm = await join("gm");
  await createLoot(gm, { money: 100, shop: { isMerchant: true } }, [
    { name: "Lamp", type: "gear", system: { price: 7 } },
  ]);
  const players = [await join("player1", SLOW), await join("player2", SLOW)];
  const purses = async () => (await read(gm, BRENNA, "money")) + (await read(gm, TAMSIN, "money"));
  for (const page of players) {
    await clicks((await show(page, "Odo")).getByRole("button", { name: "Buy: Lamp" }), 2);
    await expect(prompt(page)).toHaveCount(1);
  }
  await Promise.all(players.map((page) => page.keyboard.press("Enter").then(() => page.keyboard.press("Enter"))));
  await expect.poll(() => warnings(...players)).toHaveLength(1);
  await settle(gm);
  expect([await purses(), await read(gm, "Odo", "money"), (await held(gm, "Lamp")).toSorted()]).toEqual([
    100,
    107,
    [0, 0, 0, 1],
  ]);

  const buyer = players[(await held(gm, "Lamp")).indexOf(1)];
  const undos = await Promise.all(
    [buyer, gm].map((page) => lastMessage(page).locator("[data-action=undo]").elementHandle()),
  );
  await Promise.all(undos.map((undo) => clicks(undo, 2)));
  await settle(gm);
  expect([await purses(), await held(gm, "Lamp")]).toEqual([107, [0, 0, 0, 1]]);
});

test("XP buys each thing once, and a gift or a drag that is repeated moves no more than there is", async ({ join }) => {
  const gm = await join("gm");
  const award = () =>
    gm.evaluate((name) => game.realmspire.awardXp(game.actors.getName(name), 1000).then(() => null), BRENNA);
  await gm.evaluate(
    (name) =>
      game.actors
        .getName(name)
        .update({ "system.creating": false })
        .then(() => null),
    BRENNA,
  );
  await award();
  await gm.evaluate(
    (name) =>
      game.actors
        .getName(name)
        .update({ "ownership.default": 2 })
        .then(() => null),
    TAMSIN,
  );
  const ann = await join("player1", SLOW);
  const [own, gms] = [await show(ann, BRENNA, "advancement"), await show(gm, BRENNA, "advancement")];
  const buy = (sheet, key) => sheet.locator(`[data-choice=${key}] [data-action=buy]`);
  await Promise.all([clicks(buy(own, "nature"), 2), clicks(buy(own, "focus"), 2), clicks(buy(gms, "nature")), award()]);
  await settle(ann);
  const kinds = async () =>
    (await read(gm, BRENNA, "ledger")).flatMap(({ kind, key, refunded }) => (refunded ? [] : key || kind)).toSorted();
  await expect.poll(kinds).toEqual(["award", "award", "focus", "nature"]);
  await clicks(own.locator("li", { hasText: "Focus" }).locator("[data-action=refund]"), 2);
  await expect.poll(kinds).toEqual(["award", "award", "nature"]);

  await show(ann, BRENNA, "inventory");
  await own.locator("[data-action=giveMoney]").click();
  await prompt(ann).getByLabel("Galleons").fill("40");
  await gm.evaluate((name) => game.realmspire.pay(game.actors.getName(name), 10), BRENNA);
  await ann.keyboard.press("Enter");
  await settle(ann);
  expect([await read(gm, BRENNA, "money"), await read(gm, TAMSIN, "money")]).toEqual([32, 65]);

  const other = await show(ann, TAMSIN, undefined, 820);
  const torch = await own.locator("[data-item-id]", { hasText: "Torch" }).first().elementHandle();
  await other.evaluate((sheet, row) => {
    for (const _ of [1, 2]) {
      const dataTransfer = new DataTransfer();
      row.dispatchEvent(new DragEvent("dragstart", { bubbles: true, dataTransfer }));
      sheet.querySelector(".window-content").dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
    }
  }, torch);
  await expect.poll(() => held(gm, "Torch")).toEqual([0, 3, 0]);
  await settle(ann);
  expect(await held(gm, "Torch")).toEqual([0, 3, 0]);
});
