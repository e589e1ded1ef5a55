import { beforeEach, expect, it } from "vitest";
import { createCharacter, effectData } from "../support/actors.ts";
import { startWorld } from "../support/world.ts";

let world;
beforeEach(async () => ({ world } = await startWorld()));

const addEffect = async (actor, ...args) =>
  (await actor.createEmbeddedDocuments("ActiveEffect", [effectData(...args)]))[0];

it("fills in what creation data leaves out", async () => {
  const { system, prototypeToken } = await createCharacter({
    scores: { endurance: 13 },
    pools: { mana: { value: 4 } },
  });
  expect(system.ruleset).toBe("realmspire");
  expect(system.attributes).toMatchObject({ endurance: { score: 13, bonus: 6 }, strength: { score: 10, bonus: 5 } });
  expect(system.pools).toMatchObject({ health: { value: 30, max: 30 }, mana: { value: 4, max: 25 } });
  expect(system.stats).toEqual({ speed: 10, initiative: 10, woundThreshold: 16, capacity: 32 });
  expect(system.skills.sleightOfHand.rank).toBe(0);
  expect([system.creating, prototypeToken.actorLink]).toEqual([false, true]);
});

it("opens only a blank character in creation mode", async () => {
  const [character, npc] = await Actor.createDocuments(["character", "npc"].map((type) => ({ name: type, type })));
  expect([character.system.creating, npc.system.creating, npc.prototypeToken.actorLink]).toEqual([true, false, false]);
});

it("follows effects on scores and adjustments at once, and lets go of them", async () => {
  const actor = await createCharacter({ pools: { mana: { value: 22 } } });
  const vigour = await addEffect(actor, "Vigour", "system.attributes.endurance.score", 2);
  const drain = await addEffect(actor, "Drain", "system.adjust.mana", -10);
  expect(actor.system.pools).toMatchObject({ health: { value: 30, max: 30 }, mana: { value: 15, max: 15 } });
  await vigour.update({ disabled: true });
  await drain.delete();
  expect(actor.system.pools).toMatchObject({ health: { value: 25, max: 25 }, mana: { value: 22, max: 25 } });
});

it("never lets an effect take a score below 1", async () => {
  const actor = await createCharacter({ effects: [effectData("Curse", "system.attributes.endurance.score", -40)] });
  expect([actor.system.attributes.endurance.score, actor.system.pools.health.max]).toEqual([1, 1]);
});

it("applies worn armor's +1 exactly once, however often the actor is prepared (fault 14)", async () => {
  const effects = [effectData("Might", "system.attributes.strength.score", 1)];
  const actor = await createCharacter({ items: [{ name: "Mail", type: "armor", effects }] });
  expect(actor.system.attributes.strength.score).toBe(10);
  await actor.items.getName("Mail").update({ "system.carry": "equipped" });
  for (const name of ["Bea", "Cy", "Di"]) {
    await actor.update({ name });
    actor.reset();
    expect(actor.system.attributes.strength.score).toBe(11);
  }
  expect(actor.toObject().system.attributes.strength.score).toBe(10);
});

it("weighs its items and slows under them", async () => {
  const actor = await createCharacter({
    items: [{ name: "Sword", type: "weapon", system: { bulk: 2, quantity: 15 } }],
  });
  expect(actor.system.load).toEqual({ bulk: 30, level: 0 });
  await actor.items.getName("Sword").update({ "system.quantity": 16 });
  expect([actor.system.load, actor.system.stats.speed]).toEqual([{ bulk: 32, level: 1 }, 5]);
});

it("stores a pool that a macro fills as full", async () => {
  const actor = await createCharacter({ pools: { health: { value: 3 }, mana: { value: 25 } } });
  await actor.update({ "system.pools.health.value": 25 });
  await actor.update({ "system.attributes.endurance.score": 12, "system.attributes.intellect.score": 12 });
  expect([actor.system.pools.health.value, actor.system.pools.mana.value]).toEqual([30, 30]);
});

it("keeps an actor of an unknown game as stored, and plays nothing on it", async () => {
  const system = { ruleset: "futureGame", attributes: { grit: { score: 3 } }, pools: { hope: { value: 2 } } };
  const { id } = await Actor.create({ name: "Visitor", type: "character", system });
  await startWorld({ world });
  const actor = game.actors.get(id);
  expect(actor.toObject().system).toMatchObject(system);
  await expect(game.realmspire.rest(actor, "long")).rejects.toThrow("futureGame");
  await actor.sheet.render({ force: true });
  expect(actor.sheet.element.textContent).toContain("read-only");
  expect(actor.sheet.element.querySelector(".window-content input")).toBeNull();
});
