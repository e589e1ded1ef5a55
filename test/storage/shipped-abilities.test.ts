import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { packed } from "../support/compendia.ts";
import { createWorld, generation, startWorld } from "../support/world.ts";
import { readWorld } from "./saved-worlds.ts";

/** The perks, spells, gear and two monsters of the compendia of format 1, as a world stored them. */
const RELEASED = JSON.parse(readFileSync("test/storage/format-1-compendia.json", "utf8"));

const named = (sources, wanted) => sources.find(({ name }) => name === wanted);
const abilities = (item) => item.toObject().system.abilities;

async function open(change?) {
  const snapshot = readWorld(1, generation);
  const { items, actors } = structuredClone(RELEASED);
  change?.(items, actors);
  snapshot.documents.Item = items;
  snapshot.documents.Actor.push(...actors);
  named(snapshot.documents.Actor, "Brenna Ashdown").items.push(named(items, "Vanguard"));
  named(snapshot.documents.Actor, "Sera").items.push(named(items, "First Aid Kit"));
  const { world } = await startWorld({ world: createWorld({ snapshot }) });
  // What counts is what was saved.
  await startWorld({ world });
}

it("each perk, spell and piece of gear gains what the compendium's has now", async () => {
  await open();
  expect(game.items.size).toBe(13 + 6 + 25);
  for (const item of game.items) {
    const shipped = await packed({ perk: "perks", spell: "spells", gear: "equipment" }[item.type], item.name);
    expect(abilities(item), item.name).toEqual(abilities(shipped));
  }
  const held = (actor, name) => abilities(game.actors.getName(actor).items.getName(name));
  expect(held("Brenna Ashdown", "Vanguard")).toMatchObject([{ when: "beforeTest" }]);
  expect(held("Tamsin Reed", "Ember Dart")).toMatchObject([{ outcomes: [{ type: "fire" }] }]);
  // She is of a game with no Dying to end.
  expect(held("Sera", "First Aid Kit")).toMatchObject([{ outcomes: [] }]);
});

it("what the GM has changed stays as it was, but a new name or price is no change", async () => {
  await open((items) => {
    named(items, "Sprint").system.description = "<p>Three times as far.</p>";
    named(items, "Vanguard").effects = named(items, "Pack Mule").effects;
    named(items, "Ember Dart").system.use.formula = "2d8";
    named(items, "Rime Needle").system.cost = 1;
    named(items, "Crowbar").system.use.skill = "athletics";
    named(items, "First Aid Kit").system.price = 9;
    named(items, "Twin Parry").name = "Doppelparade";
  });
  const of = (name) => abilities(game.items.getName(name));
  expect([of("Sprint"), of("Vanguard")]).toEqual([[], []]);
  expect(of("Ember Dart")[0].outcomes).toEqual([{ kind: "damage", amount: "2d8", ignoreArmor: false, magic: true }]);
  expect(of("Rime Needle")).toMatchObject([{ prices: [{ amount: 1 }] }]);
  expect(of("Crowbar")).toMatchObject([{ id: "use", test: { skill: "athletics" } }]);
  expect(of("First Aid Kit")).toMatchObject([{ outcomes: [{ kind: "endCondition" }] }]);
  expect(of("Doppelparade")).toMatchObject([{ outcomes: [{ kind: "reroll" }] }]);
});

it("a monster gains its traits, unless the GM has given it a perk", async () => {
  await open((items, actors) => named(actors, "Bridge Troll").items.push(named(items, "Berserker")));
  const [wyvern, troll] = ["Ash Wyvern", "Bridge Troll"].map((name) => game.actors.getName(name));
  const perks = (actor) => actor.items.filter(({ type }) => type === "perk").map(({ name }) => name);
  expect(perks(wyvern).toSorted()).toEqual(["Ash Breath", "Great Wings", "Numbing Venom", "Thick Hide"]);
  expect([wyvern.items.getName("Sting").system.damageType, wyvern.system.protection.armor]).toEqual(["poison", 2]);
  expect(perks(troll)).toEqual(["Hard to Look At", "Berserker"]);
});

it("reaches what containers, ancestries, unlinked tokens and a world's compendia hold", async () => {
  const snapshot = readWorld(1, generation);
  const { Actor, Item, Scene } = snapshot.documents;
  const { items, actors } = structuredClone(RELEASED);
  const [kit, potion, vanguard] = ["First Aid Kit", "Healing Potion", "Vanguard"].map((name) => named(items, name));
  potion.system.use.formula = "3d4";
  const copied = {
    ...vanguard,
    _id: "copiedPerk000000",
    name: "Tusks",
    system: { ...vanguard.system, description: "" },
  };
  const system = { format: 1, features: [vanguard, copied] };
  Item.push({ _id: "ancestry00000000", name: "Ork", type: "ancestry", system });
  named(Item, "Backpack").system.contents = [kit, potion];
  const wyvern = named(actors, "Ash Wyvern");
  Actor.push(wyvern);
  const token = Scene[0].tokens.findLast(({ actorLink }) => !actorLink);
  Object.assign(token, { actorId: wyvern._id, delta: { items: [named(wyvern.items, "Sting"), kit, potion] } });
  snapshot.compendia = [{ name: "stock", label: "Stock", type: "Item", documents: structuredClone(Item) }];

  const { world } = await startWorld({ world: createWorld({ snapshot }) });
  const { documents, compendia } = world.snapshot();
  const own = documents.Scene[0].tokens.find(({ _id }) => _id === token._id).delta.items;
  const places = [documents.Item, compendia[0].documents];
  for (const held of [own, ...places.map((each) => named(each, "Backpack").system.contents)]) {
    expect(named(held, "First Aid Kit").system.abilities).toMatchObject([{ outcomes: [{ kind: "endCondition" }] }]);
    const { system: dose } = named(held, "Healing Potion");
    expect(dose.abilities).toMatchObject([{ usesUpItem: true, outcomes: [{ kind: "heal", amount: "3d4" }] }]);
  }
  for (const each of places) {
    expect(named(each, "Ork").system.features).toMatchObject([
      { system: { identifier: "vanguard", abilities: [{ when: "beforeTest" }] } },
      { system: { identifier: "", abilities: [] } },
    ]);
  }
  expect(named(own, "Sting").system.damageType).toBe("poison");
});
