import { beforeEach, describe, expect, test } from "vitest";
import { drawn } from "../support/cards.ts";
import { bag, gear, setTable, stacks, stock } from "./table.ts";

let ann, bob, ogre, chest, goblin, api;

beforeEach(async () => {
  ({ ann, bob, ogre, chest, goblin } = await setTable([gear("Spear")]));
  api = game.realmspire;
});

const offersUndo = async (card) => (await card.renderHTML()).querySelector("[data-action=undo]") !== null;
const stored = (actor) => Object.fromEntries(actor.items.map((item) => [item.id, item.toObject().system]));

async function openShop(money = 100, shop = {}) {
  await chest.update({ system: { money, shop: { isMerchant: true, ...shop } } });
  for (const actor of [ann, bob]) await actor.update({ "system.money": 100 });
}

describe("undoing receipts newest first leaves everyone as they were", () => {
  const CHAINS = {
    "a gift that was passed on, and merged there": async () => [
      await api.give(ann.items.getName("Rope"), bob),
      await api.give(bob.items.getName("Rope"), ogre),
    ],
    "a sale that another customer bought": async () => [
      await api.trade(ann.items.getName("Rope"), chest),
      await api.trade(chest.items.getName("Rope"), bob),
    ],
    "a packed sack, and then its backpack": async () => [
      await api.give(ann.items.getName("Sack"), bob),
      await api.give(ann.items.getName("Pack"), bob),
    ],
    "a full bag that was passed on": async () => [
      await api.give(ann.items.getName("Pack"), goblin),
      await api.give(goblin.items.getName("Pack"), bob),
    ],
    "two stacks that arrived as one": async () => [await api.takeAll(ogre, bob)],
    "a token's inherited item": async () => [await api.give(goblin.items.getName("Spear"), ann)],
  };

  test.each(Object.keys(CHAINS))("%s", async (name) => {
    await openShop();
    const rope = (quantity, more?) => gear("Rope", quantity, { price: 10, ...more });
    const [pack] = await stock(ann, bag("Pack", { carry: "equipped" }), rope(2));
    const [sack] = await stock(ann, bag("Sack", { container: pack.id }));
    await stock(ann, gear("Gem", 3, { container: sack.id }));
    await stock(ogre, rope(1), rope(4, { carry: "equipped" }));
    const state = () => [ann, bob, ogre, chest, goblin].map((actor) => [stored(actor), actor.system.money]);
    const before = state();

    for (const card of (await CHAINS[name]()).toReversed()) {
      expect(await offersUndo(card)).toBe(true);
      await api.undoTransfer(card);
    }
    expect(state()).toEqual(before);
  });
});

describe("a receipt offers no Undo that would be refused", () => {
  test.each([
    ["its pile is deleted", () => chest.delete()],
    ["its giver could not pay the price back", () => chest.update({ "system.money": 0 })],
    ["the goods have been used", () => ann.items.getName("Wand").update({ "system.usesSpent.a": 1 })],
  ])("when %s", async (_, change) => {
    await openShop();
    const [wand] = await stock(chest, gear("Wand", 1, { price: 10 }));
    const card = await api.trade(wand, ann);
    expect(await offersUndo(card)).toBe(true);
    await change();
    expect(await offersUndo(card)).toBe(false);
    await expect(api.undoTransfer(card)).rejects.toHaveProperty("reason");
    expect((await drawn(card)).text).toContain("Wand");
  });
});

describe("spent uses go with the pieces", () => {
  const wands = (quantity, spent) => gear("Wand", quantity, { price: 5, usesSpent: { a: spent } });
  /** Each stack of wands as [pieces, spent uses]. */
  const held = (actor) =>
    actor.items.filter(({ name }) => name === "Wand").map(({ system }) => [system.quantity, system.usesSpent.a ?? 0]);

  test("through a split and a merge", async () => {
    const [stack] = await stock(ann, wands(3, 5));
    await api.split(stack, 1);
    expect(held(ann)).toEqual([
      [2, 4],
      [1, 1],
    ]);
    await api.merge(ann.items.contents[1], stack);
    expect(held(ann)).toEqual([[3, 5]]);
  });

  test("through a hand-over, a sale, their Undo and a pile", async () => {
    await openShop();
    const [stack] = await stock(ann, wands(4, 6));
    await stock(bob, wands(1, 0));
    const cards = [await api.give(stack, bob, 2), await api.trade(stack, chest)];
    expect([ann, bob, chest].map(held)).toEqual([
      [[1, 2]],
      [
        [1, 0],
        [2, 3],
      ],
      [[1, 1]],
    ]);
    for (const card of cards.toReversed()) await api.undoTransfer(card);
    expect([ann, bob, chest].map(held)).toEqual([[[4, 6]], [[1, 0]], []]);

    await stock(goblin, wands(1, 1), wands(1, 1));
    expect(held(await api.pileLoot([goblin.token]))).toEqual([
      [1, 1],
      [1, 1],
    ]);
  });

  test("into copies", async () => {
    await api.acquire(await Item.create(wands(2, 2)), ann, { quantity: 5 });
    await openShop(0, { endless: true });
    const [supply] = await stock(chest, wands(1, 1));
    await api.trade(supply, bob, { quantity: 3 });
    expect([ann, bob, chest].map(held)).toEqual([[[5, 5]], [[3, 3]], [[1, 1]]]);
  });

  test("when the quantity is stepped or typed", async () => {
    const [stack] = await stock(ann, wands(4, 7));
    await api.shiftQuantity(stack, -1);
    expect(held(ann)).toEqual([[3, 5]]);
    await stack.update({ "system.quantity": 1 });
    expect(held(ann)).toEqual([[1, 1]]);
    await stack.update({ "system.quantity": 6 });
    expect([held(ann), stacks(ann)]).toEqual([[[6, 1]], ["Wand 6"]]);
  });
});

describe("goods that have changed since a trade do not go back for their price", () => {
  test.each([{ name: "String" }, { "system.price": 1 }, { "system.bulk": 3 }])("%o", async (changes) => {
    await openShop();
    const [sack] = await stock(chest, bag("Sack", { price: 2 }));
    await stock(chest, gear("Rope", 1, { price: 10, container: sack.id }));
    const receipt = await api.trade(sack, ann);
    for (const item of ann.items.contents) {
      const before = item.toObject();
      await item.update(changes);
      expect(await offersUndo(receipt)).toBe(false);
      await expect(api.undoTransfer(receipt)).rejects.toHaveProperty("reason", "goodsGone");
      await item.update(before);
    }
    await api.setCarry(ann.items.getName("Sack"), "equipped");
    await api.undoTransfer(receipt);
    expect(ann.system.money).toBe(100);
  });

  test("one that has been identified, though a renamed gift does", async () => {
    await openShop();
    const [ring] = await stock(chest, gear("Brass ring", 1, { identified: false, unidentified: { price: 50 } }));
    const receipt = await api.trade(ring, ann);
    await api.identify(ann.items.contents[0]);
    await expect(api.undoTransfer(receipt)).rejects.toHaveProperty("reason", "goodsGone");
    const gift = await api.give(ann.items.contents[0], bob);
    await bob.items.contents[0].update({ name: "Keepsake" });
    await api.undoTransfer(gift);
    expect(stacks(ann)).toEqual(["Keepsake 1"]);
  });
});

test("all the equipment of the compendium can be bought and handed back", async () => {
  await ogre.update({ "system.money": 999_999 });
  const goods = (await game.packs.get("realmspire.equipment").getDocuments()).filter(({ system }) => system.price > 0);
  for (const item of goods) {
    await api.acquire(item, ogre, { pay: true });
    await api.undoTransfer(game.messages.contents.at(-1));
  }
  expect([goods.length > 20, ogre.system.money, ogre.items.size]).toEqual([true, 999_999, 0]);
});
