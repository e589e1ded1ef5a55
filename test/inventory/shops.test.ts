import { beforeEach, expect, it } from "vitest";
import { drawn } from "../support/cards.ts";
import { packed } from "../support/compendia.ts";
import { bag, gear, handing, LOOSE, rejoin, remote, setTable, stacks, stock } from "./table.ts";

let world, ann, bob, chest, api, rope, gem;

beforeEach(async () => {
  ({ world, ann, bob, chest } = await setTable());
  api = game.realmspire;
  await chest.update({ system: { money: 20, shop: { isMerchant: true, markup: 25, rate: 50 } } });
  for (const actor of [ann, bob]) await actor.update({ "system.money": 100 });
  [rope, gem] = await stock(chest, gear("Rope", 5, { price: 3 }), gear("Gem", 1, { price: 40 }));
});

const purses = () => [ann, chest].map(({ system }) => system.money);
const buying = (item, buyer, more = {}) => ({
  ...handing(item, buyer),
  what: undefined,
  item: item.id,
  quantity: 1,
  ...more,
});

it("a purchase pays the marked-up price of each piece, and its receipt undoes it", async () => {
  const card = await api.trade(rope, ann, { quantity: 2 });
  expect([stacks(ann), stacks(chest), purses()]).toEqual([["Rope 2"], ["Gem 1", "Rope 3"], [100 - 2 * 4, 28]]);
  expect((await drawn(card)).text).toContain("For 8 Galleons");
  await api.undoTransfer(card);
  expect([stacks(ann), stacks(chest), purses()]).toEqual([[], ["Gem 1", "Rope 5"], [100, 20]]);
});

it("a receipt for one coin has the singular", async () => {
  const [nail] = await stock(ann, gear("Nail", 1, { price: 2 }));
  expect((await drawn(await api.trade(nail, chest))).text).toMatch(/For 1 Galleon\b/);
});

it("a sale pays the merchant's rate for a bag and its contents, if the merchant has the money", async () => {
  const [sack, ring, crown] = await stock(
    ann,
    bag("Sack", { price: 2 }),
    gear("Ring", 3, { price: 5 }),
    gear("Crown", 1, { price: 99 }),
  );
  await api.pack(ring, sack);
  await api.trade(sack, chest);
  await expect(api.trade(crown, chest)).rejects.toThrow("chest does not have enough Galleons to pay 49");
  expect([stacks(ann), purses()]).toEqual([["Crown 1"], [108, 12]]);
});

it("a discount never lets goods be sold back at a profit", async () => {
  await chest.update({ "system.shop": { markup: -75, rate: 100 } });
  await api.trade(gem, ann);
  await api.trade(ann.items.getName("Gem"), chest);
  expect(purses()).toEqual([100, 20]);
});

it("an endless shop keeps its stock and counts no money, but has just one of what it bought", async () => {
  await chest.update({ "system.shop.endless": true });
  const card = await api.trade(rope, ann, { quantity: 20 });
  expect([stacks(ann), rope.system.quantity, purses()]).toEqual([["Rope 20"], 5, [20, 20]]);
  await api.undoTransfer(card);
  expect([stacks(ann), rope.system.quantity, purses()]).toEqual([[], 5, [100, 20]]);

  await api.trade((await stock(ann, gear("Crown", 1, { price: 60 })))[0], chest);
  await api.trade(chest.items.getName("Crown"), bob);
  expect([stacks(chest), purses()]).toEqual([
    ["Gem 1", "Rope 5"],
    [130, 20],
  ]);
});

it("an Undo takes no money from a shop that was endless when it sold", async () => {
  await chest.update({ "system.shop.endless": true });
  const card = await api.trade(rope, ann, { quantity: 2 });
  await chest.update({ "system.shop.endless": false });
  await api.undoTransfer(card);
  expect(purses()).toEqual([100, 20]);
});

it("an endless shop's only gem is still its only one after an Undo, and so is a player's gift", async () => {
  await chest.update({ "system.shop": { endless: true, exceptions: [gem.id] } });
  await api.undoTransfer(await api.trade(gem, ann));
  const [crown] = await stock(ann, gear("Crown"));
  await remote(world, "player1")("handOver", handing(crown, chest));
  await api.give((await stock(bob, gear("Nail")))[0], chest);
  const endless = chest.items.filter(({ id }) => chest.system.isEndless(id));
  expect([stacks(chest), endless.map(({ name }) => name).toSorted()]).toEqual([
    ["Crown 1", "Gem 1", "Nail 1", "Rope 5"],
    ["Nail", "Rope"],
  ]);
});

it("what a customer sells or gives into an endless bag arrives loose, and is not copied with the bag", async () => {
  await chest.update({ "system.shop.endless": true });
  const [sack] = await stock(chest, bag("Sack", { price: 2 }));
  const [crown, nail] = await stock(ann, gear("Crown", 1, { price: 10 }), gear("Nail"));
  const [ask, place] = [remote(world, "player1"), { ...LOOSE, container: sack.id }];
  await ask("trade", buying(crown, chest, { place }));
  await ask("handOver", { ...handing(nail, chest), place });
  await api.trade(sack, ann, { quantity: 2 });
  expect([stacks(ann), stacks(chest)]).toEqual([["Sack 2"], ["Crown 1", "Gem 1", "Nail 1", "Rope 5", "Sack 1"]]);
});

it.each([true, false])("stock stays endless or counted through a split and an undone gift: %s", async (endless) => {
  await chest.update({ "system.shop": { endless, exceptions: [rope.id] } });
  const supplies = () => chest.items.filter(({ id }) => chest.system.isEndless(id)).map(({ name }) => name);
  const gift = await api.giveStacks([rope, gem], ann);
  await api.trade((await stock(bob, gear("Nail", 1, { price: 2 })))[0], chest);
  await api.undoTransfer(gift);
  await api.split(chest.items.getName("Rope"), 2);
  expect(supplies()).toEqual(endless ? ["Gem"] : ["Rope", "Rope"]);
});

it("an Undo leaves the empty stack that the goods had joined", async () => {
  await chest.update({ "system.shop.endless": true });
  await rope.update({ "system.quantity": 0 });
  const [own] = await stock(ann, gear("Rope", 0, { price: 3 }));
  const purchase = await api.trade(rope, ann, { quantity: 2 });
  await api.undoTransfer(await api.trade(own, chest, { quantity: 2 }));
  await api.undoTransfer(purchase);
  expect([stacks(ann), stacks(chest), purses()]).toEqual([["Rope 0"], ["Gem 1", "Rope 0"], [100, 20]]);
});

it("of two who want the last one, one gets it and the other is told", async () => {
  const asked = [
    remote(world, "player1")("trade", buying(gem, ann)),
    remote(world, "player2")("trade", buying(gem, bob)),
  ];
  expect(await Promise.all(asked)).toEqual(["done", "shop.gone"]);
  expect([ann.system.money, bob.system.money]).toEqual([50, 100]);
});

it("a player gets nothing without paying what it costs now", async () => {
  const [pebble] = await stock(chest, gear("Pebble"));
  const ask = remote(world, "player1");
  const answers = [
    await ask("handOver", handing(gem, ann)),
    await ask("handOver", { from: chest.uuid, to: ann.uuid, what: "all", place: LOOSE }),
    await ask("shareOut", { from: chest.uuid, among: [ann.uuid] }),
    await ask("trade", buying(gem, ann, { free: true })),
    await ask("trade", buying(gem, ann, { shown: { price: 40 } })),
    await ask("trade", buying(gem, bob)),
    await ask("trade", buying(pebble, ann)),
    await ask("trade", buying(rope, ann, { quantity: 6 })),
  ];
  expect(answers).toEqual([
    ...Array(3).fill("shop.mustBuy"),
    "notOwner",
    "changed.price",
    "notOwner",
    "shop.noPrice",
    "tooFew",
  ]);
  await ann.update({ "system.money": 49 });
  expect([await ask("trade", buying(gem, ann)), stacks(ann), purses()]).toEqual(["cannotPay", [], [49, 20]]);
});

it("a player can undo only their latest trade, while the shop is open", async () => {
  const [first, latest] = [await api.trade(rope, ann), await api.trade(gem, ann)];
  const ask = remote(world, "player1");
  expect([await ask("handBack", first.id), await remote(world, "player2")("handBack", latest.id)]).toEqual(
    Array(2).fill("undo.gmOnly"),
  );
  expect(await ask("handBack", latest.id)).toBe("done");
  await chest.update({ ownership: { default: 1 } });
  expect([await ask("handBack", first.id), purses()]).toEqual(["undo.gmOnly", [96, 24]]);
});

it("with no GM online a trade is refused, and a receipt that a player made up takes nothing from the shop", async () => {
  await stock(ann, gear("Junk"));
  ({ ann, chest } = await rejoin(world, "player1"));
  await expect(game.realmspire.trade(chest.items.getName("Gem"), ann)).rejects.toThrow("needs a GM");
  const goods = [{ id: ann.items.getName("Junk").id, name: "Junk", img: "", quantity: 1, contents: [] }];
  const system = { from: { uuid: chest.uuid }, to: { uuid: ann.uuid }, goods, price: 20 };
  const { id } = await ChatMessage.create({ type: "transfer", system });
  ({ ann, chest } = await rejoin(world));
  expect([await remote(world, "player1")("handBack", id), purses()]).toEqual(["untrustedCard", [100, 20]]);
});

it("a purchase from a compendium costs what arrives, and has a receipt too", async () => {
  const satchel = await packed("equipment", "Satchel");
  await api.acquire(satchel, ann, { quantity: 3, pay: true });
  expect([stacks(ann), ann.system.money]).toEqual([["Satchel 3"], 100 - 3 * satchel.system.price]);
  await api.undoTransfer(game.messages.contents.at(-1));
  expect([stacks(ann), ann.system.money]).toEqual([[], 100]);
});
