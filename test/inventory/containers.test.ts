import { beforeEach, expect, test, vi } from "vitest";
import { bag, gear, setTable, stacks, stock } from "./table.ts";

let world, ann, bob, chest, api;

beforeEach(async () => {
  vi.spyOn(console, "warn").mockReturnValue();
  ({ world, ann, bob, chest } = await setTable());
  api = game.realmspire;
});

/** The rows that the sheet draws, after checking that they add up to the load. */
async function rows(actor, browsing = {}) {
  const { sectionsView } = await import("../../src/apps/sheets/inventory/rows-view.ts");
  const sections = sectionsView(actor, { search: "", order: "manual", folded: new Set(), ...browsing });
  const all = sections.flatMap((section) => section.rows);
  const hundredths = all.reduce((sum, { bulk }) => sum + Math.round(bulk * 100), 0);
  if (!browsing.search) expect(hundredths / 100).toBe(actor.system.load.bulk);
  return all.map(({ name, depth, bulk }) => `${">".repeat(depth)}${name} ${bulk}`);
}

async function fullPack() {
  const [pack] = await stock(ann, bag("Pack", { bulk: 4, weightlessWorn: true }));
  const [pouch] = await stock(ann, bag("Pouch", { bulk: 0.1, container: pack.id }));
  await stock(ann, gear("Gem", 3, { bulk: 0.07, container: pouch.id }), gear("Rope", 1, { container: pack.id }));
  return pack;
}

const equipment = async (identifier) =>
  (await game.packs.get("realmspire.equipment").getDocuments()).find(({ system }) => system.identifier === identifier);

test("a container goes neither into itself nor into what it holds (fault 1)", async () => {
  const [a, b] = await stock(ann, bag("A"), bag("B"));
  await expect(api.pack(a, a)).rejects.toThrow(/inside itself/);
  await api.pack(b, a);
  await expect(api.pack(a, b)).rejects.toThrow(/inside itself/);
  expect(await rows(ann)).toEqual(["A 1", ">B 1"]);
});

test("a stored cycle shows and counts every item once, and can be given away (fault 1)", async () => {
  const [a, b, c] = await stock(ann, bag("A"), bag("B"), bag("C"));
  await stock(ann, gear("Gem", 1, { container: a.id }));
  for (const [item, container] of [
    [a, b],
    [b, a],
    [c, c],
  ])
    await item.update({ "system.container": container.id });
  expect(await rows(ann)).toEqual(["B 1", ">A 1", ">>Gem 1", "C 1"]);
  await api.takeAll(ann, bob);
  expect([await rows(ann), await rows(bob)]).toEqual([[], ["B 1", ">A 1", ">>Gem 1", "C 1"]]);
});

test.each([
  ["from the sheet", (pack) => api.discard(pack), ["Pouch 0.1", ">Gem 0.21", "Rope 1"]],
  ["by a macro", (pack) => pack.delete(), ["Pouch 0.1", ">Gem 0.21", "Rope 1"]],
  ["with its contents", (pack) => api.discard(pack, { withContents: true }), []],
])("a full bag deleted %s hides nothing (fault 2)", async (_, remove, left) => {
  await remove(await fullPack());
  expect(await rows(ann)).toEqual(left);
  expect(ann.items.size).toBe(left.length);
});

test("rows add up whether a full bag is worn, carried or left behind, open or closed (fault 3)", async () => {
  const pack = await fullPack();
  for (const [carry, bulk] of [
    ["equipped", 1.31],
    ["carried", 5.31],
    ["left", 0],
  ]) {
    await api.setCarry(pack, carry);
    expect(ann.system.load.bulk).toBe(bulk);
    expect(await rows(ann)).toHaveLength(4);
    expect(await rows(ann, { folded: new Set([pack.id]) })).toEqual([`Pack ${bulk}`]);
  }
});

test("search finds packed items however they are typed, and sorting is by the chosen figure", async () => {
  const pack = await fullPack();
  await stock(ann, gear("Éowyn’s  Axe", 1, { bulk: 2 }));
  expect(await rows(ann, { search: " GEM ", folded: new Set([pack.id]) })).toEqual([
    "Pack 4",
    ">Pouch 0.1",
    ">>Gem 0.21",
  ]);
  expect(await rows(ann, { search: "eowyn's axe" })).toHaveLength(1);
  expect((await rows(ann, { order: "bulk" })).slice(0, 3)).toEqual(["Pack 4", ">Rope 1", ">Pouch 0.1"]);
});

test("capacity counts all the way out, and an overfull container can still be eased", async () => {
  const [box, sack, rock] = await stock(ann, bag("Box", { capacity: 3 }), bag("Sack"), gear("Rock", 3));
  await api.pack(sack, box);
  await expect(api.pack(rock, sack)).rejects.toThrow("Box holds at most 3 Bulk, and this would make it 4.");
  await api.shiftQuantity(rock, -1);
  await api.pack(rock, sack);
  await expect(api.shiftQuantity(rock, 1)).rejects.toThrow(/at most 3/);
  await box.update({ "system.capacity": 1 });
  await api.split(rock, 1);
  await api.pack(rock, null);
  expect(stacks(ann)).toEqual(["Box 1", "Box/Sack 1", "Box/Sack/Rock 1", "Rock 1"]);
});

test("nesting stops at six containers", async () => {
  const bags = await stock(ann, ...Array.from({ length: 8 }, (_, index) => bag(`Bag ${index}`)));
  for (let index = 1; index < 7; index++) await api.pack(bags[index], bags[index - 1]);
  await expect(api.pack(bags[7], bags[6])).rejects.toThrow(/at most 6 deep/);
});

test("stacks split and merge, and quick clicks all count", async () => {
  const [rope, gem] = await stock(ann, gear("Rope", 5), gear("Gem"));
  await api.split(rope, 2);
  expect(stacks(ann)).toEqual(["Gem 1", "Rope 2", "Rope 3"]);
  await expect(api.split(rope, 3)).rejects.toThrow(/from 1 to 2/);
  await expect(api.merge(gem, rope)).rejects.toThrow(/Only identical/);
  await api.merge(
    ann.items.find((item) => item.system.quantity === 2),
    rope,
  );
  await Promise.all([1, 1, 1, -1].map((step) => api.shiftQuantity(rope, step)));
  expect(stacks(ann)).toEqual(["Gem 1", "Rope 7"]);
});

test("one suit is worn at a time, and an item's effects apply only while it is worn", async () => {
  const changes = [{ key: "system.attributes.strength.score", mode: 2, value: "2" }];
  const [plate, mail] = await stock(
    ann,
    { name: "Plate", type: "armor", effects: [{ name: "Might", changes }] },
    { name: "Mail", type: "armor" },
  );
  const seen = [];
  for (const [item, carry] of [
    [plate, "equipped"],
    [mail, "equipped"],
    [plate, "equipped"],
    [plate, "left"],
  ]) {
    await api.setCarry(item, carry);
    seen.push(ann.system.attributes.strength.score);
  }
  expect([seen, mail.system.carry]).toEqual([[12, 10, 12, 10], "carried"]);
});

test("a container keeps its contents in the sidebar, and brings them to any actor", async () => {
  const pack = await fullPack();
  const packed = stacks(ann);
  const stored = await Item.create((await Item.implementation.fromDropData(pack.toDragData())).toObject());
  expect(game.items.size).toBe(1);
  await api.acquire(stored, bob);
  await stock(chest, stored.toObject());
  expect([ann, bob, chest].map(stacks)).toEqual([packed, packed, packed]);
  for (const actor of [ann, bob, chest]) expect(actor.items.getName("Pack").system.contents).toEqual([]);
});

test("a purchase gives the goods and takes the price, or does neither", async () => {
  const arrow = await equipment("arrow");
  await ann.update({ "system.money": 30 });
  await api.acquire(arrow, ann, { pay: true });
  await expect(api.acquire(arrow, ann, { pay: true })).rejects.toThrow(/not have enough Galleons to pay 20/);
  world.failNext(({ data }) => data[0].system?.money !== undefined);
  await expect(api.acquire(arrow, ann, { pay: true, quantity: 5 })).rejects.toThrow(/could not be saved/);
  expect([stacks(ann), ann.system.money]).toEqual([["Arrow 20"], 10]);
  await api.acquire(arrow, ann);
  expect([stacks(ann), ann.system.money]).toEqual([["Arrow 40"], 10]);
});

test("spells are copied, but not into loot, and too many items are refused unread", async () => {
  const [spell] = await stock(ann, { name: "Spark", type: "spell" });
  await api.acquire(spell, bob);
  expect([ann.items.size, bob.items.size]).toEqual([1, 1]);
  await expect(api.acquire(spell, chest)).rejects.toThrow(/cannot be loot/);
  await expect(api.acquire(Array(501).fill({ uuid: "Item.none" }), bob)).rejects.toThrow(/At most 500/);
});

test("a payment takes what it says, or nothing", async () => {
  await ann.update({ "system.money": 10 });
  const results = await Promise.allSettled([api.pay(ann, 7), api.pay(ann, 7), api.pay(ann, -1)]);
  expect([results.map(({ status }) => status), ann.system.money]).toEqual([["fulfilled", "rejected", "rejected"], 3]);
});

test("a game without load levels has a plain bar, and one without capacity only a number", async () => {
  const { loadView } = await import("../../src/apps/sheets/inventory/load-view.ts");
  await stock(ann, gear("Anvil", 1, { bulk: 99 }));
  const { creature } = ann.system;
  creature.ruleset = { ...creature.ruleset, load: { ...creature.ruleset.load, levels: [] } };
  expect(loadView(ann)).toMatchObject({ bulk: 99, level: 0, label: "", bar: { kept: 100, marks: [] } });
  delete creature.stats.capacity;
  expect(loadView(ann)).toMatchObject({ bulk: 99, level: 0 });
  expect(loadView(ann)).not.toHaveProperty("bar");
});

test.each([undefined, "twin000000000000"])("contents that were made by hand with the id %s all arrive", async (_id) => {
  const contents = [gear("Chalk", 2), gear("Twine")].map((each) => ({ ...each, _id }));
  const kit = await Item.create(bag("Kit", { contents }));
  await api.acquire(kit, ann);
  await stock(bob, kit.toObject());
  for (const actor of [ann, bob]) expect(stacks(actor)).toEqual(["Kit 1", "Kit/Chalk 2", "Kit/Twine 1"]);
});
