import { beforeEach, expect, it } from "vitest";
import { become, pool, withDice } from "../support/cards.ts";
import { createCombat, startParty } from "../support/fight.ts";

// Brenna is at 0, 0 and Tamsin at 0, 1. The goblins, of 15 Health, are at 1, 0 and 1, 1.
let world, rest, tokens, brenna, tamsin, goblin, scene, wolf, api;
beforeEach(async () => {
  ({ world, settle: rest, tokens, brenna, tamsin, goblin } = await startParty());
  [scene, api] = [tokens[0].parent, game.realmspire];
  const { _id, ...data } = tokens[2].baseActor.toObject();
  wolf = await Actor.create({ ...data, name: "Wolf", prototypeToken: { name: "Wolf" }, ownership: { default: 3 } });
});

/** Tokens follow their effect in a few steps, each of which waits for the server. */
async function settle() {
  for (let step = 0; step < 6; step++) await rest();
}

async function learn(actor, outcome = {}) {
  const outcomes = [{ kind: "summon", creature: "wolf", duration: "1", unit: "minutes", ...outcome }];
  const abilities = [{ id: "a", prices: [{ pool: "stamina" }], outcomes }];
  return Item.create({ name: "Call", type: "perk", system: { abilities } }, { parent: actor });
}

async function cast(item) {
  const card = await api.useItem(item);
  await settle();
  return card;
}

const wolves = () => scene.tokens.filter(({ name }) => name === "Wolf");
const places = () => wolves().map(({ x, y }) => `${x / 100} ${y / 100}`);

it("places them in free spaces on their summoner's side, and Undo takes them away", async () => {
  await scene.createEmbeddedDocuments("Wall", [{ c: [200, 0, 200, 100] }]);
  const card = await cast(await learn(brenna, { count: "2" }));
  expect(places()).toEqual(["0 2", "2 2"]);
  expect(wolves().map(({ disposition, actorLink }) => [disposition, actorLink])).toEqual(
    Array(2).fill([tokens[0].disposition, false]),
  );
  await api.undo(card);
  await settle();
  expect(wolves()).toEqual([]);
});

it("places a large one wholly on its summoner's side of a wall", async () => {
  await wolf.update({ prototypeToken: { width: 2, height: 2 } });
  await tokens[0].update({ x: 500, y: 500 });
  await scene.createEmbeddedDocuments("Wall", [{ c: [600, 0, 600, 2000] }]);
  await cast(await learn(brenna));
  expect(places()).toEqual(["4 6"]);
});

it("places one where a large summoner aims", async () => {
  await tokens[0].update({ x: 1000, width: 2, height: 2 });
  const call = await learn(brenna);
  await call.update({ "system.abilities": [{ ...call.toObject().system.abilities[0], area: { size: 0.5 } }] });
  await api.useItem(call, { aim: { x: 550, y: 550 } });
  await settle();
  expect(places()).toEqual(["5 5"]);
});

it("refuses to hand them gear or money, which would vanish with them", async () => {
  await cast(await learn(brenna));
  await brenna.update({ "system.money": 10 });
  const rope = await Item.create({ name: "Silk rope", type: "gear" }, { parent: brenna });
  const { actor } = wolves()[0];
  for (const attempt of [
    () => api.give(rope, actor),
    () => api.giveMoney(brenna, actor, 5),
    () => api.takeAll(brenna, actor),
  ])
    await expect(attempt()).rejects.toMatchObject({ reason: "wouldVanish" });
  expect([brenna.system.money, brenna.items.has(rope.id)]).toEqual([10, true]);
});

it("takes them away when the time is up, and brings them back as they were with the clock", async () => {
  await cast(await learn(brenna));
  await api.damage(wolves()[0].actor, 4);
  await wolves()[0].update({ x: 700, y: 300 });
  const card = await api.groupAction([tamsin], "rest", { kind: "short" });
  await settle();
  expect(wolves()).toEqual([]);
  await api.undo(card);
  await settle();
  expect([places(), pool(wolves()[0].actor, "health")]).toEqual([["7 3"], 11]);
});

it("replaces them at a second casting, and ends them with Concentration", async () => {
  const call = await learn(brenna, { concentration: true });
  await cast(call);
  const [{ id }] = wolves();
  await cast(call);
  expect(wolves().map((each) => each.id === id)).toEqual([false]);
  await api.damage(brenna, 40);
  await settle();
  expect(wolves()).toEqual([]);
});

it("takes them away when Concentrating is switched off", async () => {
  await cast(await learn(brenna, { concentration: true }));
  await brenna.toggleStatusEffect("concentrating", { active: false });
  await settle();
  expect(wolves()).toEqual([]);
});

it("puts them in their summoner's combat before it has begun", async () => {
  const combat = await createCombat(tokens);
  await cast(await learn(brenna));
  expect(combat.combatants.filter(({ name }) => name === "Wolf").map(({ initiative }) => initiative)).toEqual([20]);
});

it("does not bring back one that the GM deleted", async () => {
  await cast(await learn(brenna, { count: "2" }));
  await wolves()[0].delete();
  await brenna.effects.contents[0].update({ name: "Pack" });
  await settle();
  expect(wolves()).toHaveLength(1);
});

it("puts them in the combat, and their Strike stands in the way of undoing the summoning", async () => {
  const combat = await createCombat(tokens);
  await combat.startCombat();
  const card = await cast(await learn(brenna));
  expect(combat.combatants.filter(({ name }) => name === "Wolf").map(({ initiative }) => initiative)).toEqual([20]);
  expect(combat.combatant.actor).toBe(brenna);
  const strike = await withDice([19], () => api.strike(wolves()[0].actor, { targets: goblin, anyway: true }));
  await expect(api.undo(card)).rejects.toMatchObject({ reason: "undo.inTheWay" });
  await api.undo(strike);
  await api.undo(card);
  await settle();
  expect([wolves().length, combat.combatants.size]).toEqual([0, 4]);
});

it("hides what a hidden token summons", async () => {
  await tokens[2].update({ hidden: true });
  await cast(await learn(goblin));
  expect(wolves().map(({ hidden, disposition }) => [hidden, disposition])).toEqual([[true, tokens[2].disposition]]);
});

it("refuses, at no cost, an NPC that the player does not own, as it does one that is not there", async () => {
  await wolf.update({ "ownership.default": 0 });
  const stamina = pool(brenna, "stamina");
  for (const creature of ["Wolf", "Dragon"])
    await expect(cast(await learn(brenna, { creature }))).rejects.toMatchObject({ reason: "noSummon" });
  expect([pool(brenna, "stamina"), brenna.effects.size]).toEqual([stamina, 0]);
});

it("needs a GM online", async () => {
  const [call] = await become("player1", world, await learn(brenna));
  await expect(game.realmspire.useItem(call)).rejects.toMatchObject({ reason: "needsGm" });
});

it("places them where a circle is aimed, and then around it", async () => {
  const abilities = [{ id: "a", area: { size: 0.5 }, outcomes: [{ kind: "summon", creature: "wolf", count: "2" }] }];
  const call = await Item.create({ name: "Call", type: "perk", system: { abilities } }, { parent: brenna });
  await api.useItem(call, { aim: { x: 620, y: 480 } });
  await settle();
  expect(places()).toEqual(["6 4", "7 4"]);
});
