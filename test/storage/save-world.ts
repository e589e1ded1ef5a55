import { expect, test } from "vitest";
import { FORMAT } from "../../src/data/format-number.ts";
import { createSampleWorld } from "../preview/sample-world.ts";
import { effectData } from "../support/actors.ts";
import { withDice } from "../support/cards.ts";
import { createCombat } from "../support/fight.ts";
import { createWorld, generation, startWorld } from "../support/world.ts";
import { readWorld, writeWorld } from "./saved-worlds.ts";

const scored = (scores) => Object.fromEntries(Object.entries(scores).map(([key, score]) => [key, { score }]));

const hero = (name, ruleset, scores, system = {}) => ({
  name,
  type: "character",
  system: { ruleset, attributes: scored(scores), ...system },
});

async function packed(pack, name) {
  return (await game.packs.get(`realmspire.${pack}`).getDocuments()).find((entry) => entry.name === name);
}

async function createOthers() {
  await Actor.createDocuments([
    hero("Sera", "uesrpg", { strength: 38, endurance: 41, agility: 55, intelligence: 72, luck: 37 }),
    hero("Ilse", "alteredRealms", { strength: 16, dexterity: 7 }, { overrides: { health: 14 } }),
    hero("Oru", "threeRanks", { strength: 3, endurance: 2, agility: 1 }, { level: 2 }),
    hero("Bram", "unboundTales", { body: 3 }, { level: 2, trained: { bodyDefence: true } }),
    { name: "Chest", type: "loot", system: { money: 120 } },
  ]);
}

async function outfit(api, brenna, tamsin) {
  const [pouch, gem] = await brenna.createEmbeddedDocuments("Item", [
    { name: "Pouch", type: "container", system: { bulk: 0.5, capacity: 2 } },
    { name: "Garnet", type: "gear", system: { bulk: 0.25, quantity: 3, price: 50 } },
  ]);
  await api.pack(pouch, brenna.items.getName("Backpack"));
  await api.pack(gem, pouch);
  await Item.create((await Item.implementation.fromDropData(brenna.items.getName("Backpack").toDragData())).toObject());
  await brenna.createEmbeddedDocuments("ActiveEffect", [effectData("Might", "system.attributes.strength.score", 2)]);
  await brenna.items
    .getName("Chain Shirt")
    .createEmbeddedDocuments("ActiveEffect", [effectData("Hardy", "system.adjust.stamina", 1)]);
  await api.acquire(await packed("spells", "Ember Dart"), tamsin);
  await tamsin.createEmbeddedDocuments("Item", [
    { name: "Night Eyes", type: "perk" },
    {
      name: "Marshfolk",
      type: "ancestry",
      system: { offsets: { agility: 2 }, features: [{ name: "Wader", type: "perk" }] },
    },
  ]);
  await api.awardXp(tamsin, 300, "The ford");
}

async function play(api, [brenna, tamsin, goblin, twin]) {
  await goblin.update({ "system.attributes.agility.score": 14 });
  await goblin.items.getName("Spear").update({ "system.damaged": 1 });
  await goblin.toggleStatusEffect("prone", { active: true });
  await api.give(brenna.items.getName("Torch"), goblin, 1);
  await api.damage(goblin, 4);
  await api.damage(brenna, 5, { ignoreArmor: true });
  await withDice([19], () => api.test(brenna, { skill: "athletics" }));
  await api.apply(await withDice([2], () => api.rollDamage(null, { formula: "1d6", targets: [tamsin] })));
  await withDice([1, 1], () => api.useItem(tamsin.items.getName("Healing Potion")));
  await api.request([brenna, tamsin], { skill: "observation" });
  await api.offerBurn([brenna, tamsin], 2, { note: "The rope holds" });
  await withDice([5], () => api.contest(tamsin, brenna, { skill: "stealth" }));
  await withDice([9], () => api.strike(twin, { targets: brenna, twoHanded: false }));
}

/** A caster with a lit torch, a spell that she concentrates on, and one that has endings. */
async function startLastingThings(api) {
  const [mira, rat] = await Actor.createDocuments([hero("Mira", "realmspire", {}), { name: "Rat", type: "npc" }]);
  const wanted = [packed("equipment", "Torch"), packed("spells", "Stone Ward"), packed("spells", "Binding Roots")];
  await api.acquire(await Promise.all(wanted), mira);
  await api.useItem(mira.items.getName("Torch"));
  await api.useItem(mira.items.getName("Stone Ward"));
  await api.apply(await withDice([19], () => api.useItem(mira.items.getName("Binding Roots"), { targets: rat })));
}

async function setTrap(scene) {
  const behaviors = [{ type: "trap", system: { item: (await packed("equipment", "Hunting Trap")).uuid } }];
  const shapes = [{ type: "circle", x: 150, y: 950, radius: 100 }];
  await scene.createEmbeddedDocuments("Region", [{ name: "Pit", shapes, behaviors }]);
}

test(`saves a small world in format ${FORMAT}`, async () => {
  const { world, settle } = await startWorld({ world: createWorld({ snapshot: undefined }) });
  const api = game.realmspire;
  await createSampleWorld();
  await api.houseRules.set({
    "pools/health/formula": "6 * END",
    "skills/riding": { name: "Riding", attributes: ["agility"] },
  });
  await createOthers();
  await Item.create({ name: "Warden", type: "class", system: { numbers: { health: "30 + 4 * Body" } } });
  const tokens = game.scenes.contents[0].tokens.contents;
  const actors = tokens.map(({ actor }) => actor);
  await outfit(api, actors[0], actors[1]);
  await (await createCombat(tokens)).startCombat();
  await settle();
  await play(api, actors);
  await startLastingThings(api);
  await setTrap(tokens[0].parent);
  await settle();

  writeWorld(world.snapshot(), FORMAT, generation);
  expect(readWorld(FORMAT, generation)).toEqual(world.snapshot());
});
