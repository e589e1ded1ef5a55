import { beforeEach, expect, test } from "vitest";
import { startParty } from "../support/fight.ts";
import { createWorld, startWorld } from "../support/world.ts";

let world, settle, tokens, brenna, goblin, twin;

beforeEach(async () => {
  ({ world, settle, tokens, brenna, goblin, twin } = await startParty());
});

async function icons(actor) {
  await settle();
  return actor.effects.map(({ name }) => name).toSorted();
}

const anvil = (bulk) => ({ name: "Anvil", type: "gear", system: { bulk } });

test("Bloodied and Fatigue follow the pools, on linked and unlinked tokens", async () => {
  for (const actor of [brenna, goblin]) {
    await game.realmspire.setPool(actor, "health", 7);
    await game.realmspire.setPool(actor, "stamina", -2);
    expect(await icons(actor)).toEqual(["Bloodied", "Fatigue 2"]);
    await actor.update({ system: { pools: { health: { value: null }, stamina: { value: -1 } } } });
    expect(await icons(actor)).toEqual(["Fatigue 1"]);
  }
  expect([await icons(twin), await icons(tokens[2].baseActor)]).toEqual([[], []]);
});

test("load follows items, scores and effects", async () => {
  const [item] = await brenna.createEmbeddedDocuments("Item", [anvil(40)]);
  expect(await icons(brenna)).toEqual(["Encumbrance 1", "Slowed"]);
  await brenna.update({ "system.attributes.strength.score": 2 });
  expect(await icons(brenna)).toEqual(["Encumbrance 2", "Slowed"]);
  const changes = [{ key: "system.adjust.capacity", mode: 2, value: "99" }];
  const [effect] = await brenna.createEmbeddedDocuments("ActiveEffect", [{ name: "Mighty", changes }]);
  expect(await icons(brenna)).toEqual(["Mighty"]);
  await effect.delete();
  await brenna.update({ "system.attributes.strength.score": 14 });
  expect(await icons(brenna)).toEqual(["Encumbrance 1", "Slowed"]);
  await item.delete();
  expect(await icons(brenna)).toEqual([]);
  expect(brenna.system.creature.conditions.size).toBe(0);
});

test("Slowed from load and by hand has one icon, and lasts until both are gone", async () => {
  const [item] = await goblin.createEmbeddedDocuments("Item", [anvil(25)]);
  await settle();
  await goblin.toggleStatusEffect("slowed", { active: true });
  expect([await icons(goblin), goblin.system.stats.speed]).toEqual([["Encumbrance 1", "Slowed"], 6]);
  await goblin.toggleStatusEffect("slowed", { active: false });
  expect([await icons(goblin), goblin.system.stats.speed]).toEqual([["Encumbrance 1", "Slowed"], 6]);
  await item.delete();
  expect([await icons(goblin), goblin.system.stats.speed]).toEqual([[], 11]);
});

test("a new actor gets its icons", async () => {
  const actor = await Actor.create({ name: "Hurt", type: "npc", system: { pools: { health: { value: 1 } } } });
  expect(await icons(actor)).toEqual(["Bloodied"]);
});

test("a change to the base actor reaches each unlinked token in its own state", async () => {
  const base = tokens[2].baseActor;
  await game.realmspire.setPool(goblin, "health", 10);
  await base.update({ "system.attributes.endurance.score": 8 });
  expect([await icons(goblin), await icons(twin)]).toEqual([["Bloodied"], []]);
  await base.update({ system: { attributes: { endurance: { score: 6 } }, pools: { health: { value: 2 } } } });
  expect([await icons(goblin), await icons(twin), await icons(base)]).toEqual([[], ["Bloodied"], ["Bloodied"]]);
});

test("Health from the token HUD keeps conditions right", async () => {
  await goblin.modifyTokenAttribute("pools.health", -15, true, true);
  expect(await icons(goblin)).toEqual(["Bloodied", "Unconscious", "Wounded"]);
  await goblin.modifyTokenAttribute("pools.health", 12, false, true);
  expect(await icons(goblin)).toEqual(["Wounded"]);
});

test("an icon that is removed or switched off comes back", async () => {
  await game.realmspire.setPool(brenna, "health", 7);
  await settle();
  await brenna.effects.contents[0].delete();
  expect(await icons(brenna)).toEqual(["Bloodied"]);
  await brenna.effects.contents[0].update({ disabled: true });
  await settle();
  expect(brenna.effects.map(({ active }) => active)).toEqual([true]);
});

test("nothing is written when nothing has changed", async () => {
  await game.realmspire.setPool(goblin, "health", 7);
  await settle();
  const written = world.writes.length;
  await game.realmspire.setPool(goblin, "health", 6);
  await game.realmspire.refreshConditionIcons();
  await settle();
  expect(world.writes.slice(written).map(({ documentName }) => documentName)).toEqual(["Actor"]);
});

test("all actors can be put right at once", async () => {
  const snapshot = world.snapshot();
  snapshot.documents.Actor[0].system.pools.health.value = 1;
  snapshot.documents.Scene[0].tokens[3].delta = { system: { pools: { health: { value: 1 } } } };
  ({ settle } = await startWorld({ world: createWorld({ snapshot }) }));
  await game.realmspire.refreshConditionIcons();
  const counts = game.scenes.contents[0].tokens.map(({ actor }) => actor.effects.size);
  expect(counts).toEqual([1, 0, 0, 1]);
});

test("statuses have ids of their own, and the derived ones are not on the HUD", () => {
  const ids = CONFIG.statusEffects.map(({ _id }) => _id);
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids.filter((id) => !/^[A-Za-z\d]{16}$/.test(id))).toEqual([]);
  expect(CONFIG.statusEffects.filter(({ hud }) => hud === false).map(({ name }) => name)).toEqual([
    "REALMSPIRE.Games.uesrpg.condition.frightened",
    "REALMSPIRE.Games.uesrpg.condition.stunned",
    "REALMSPIRE.Games.unboundTales.condition.incapacitated",
    "REALMSPIRE.Games.unboundTales.condition.stable",
    "Slowed",
    "Bloodied",
    ...[1, 2, 3, 4, 5].map((level) => `Fatigue ${level}`),
    "Encumbrance 1",
    "Encumbrance 2",
    "Unconscious",
    "Dead",
    "Encumbrance 3",
  ]);
  expect(CONFIG.statusEffects.map(({ id }) => id)).not.toContain("blind");
});
