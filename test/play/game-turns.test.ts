import { beforeEach, expect, it } from "vitest";
import { createCharacter } from "../support/actors.ts";
import { pool, withDice } from "../support/cards.ts";
import { createCombat } from "../support/fight.ts";
import { open } from "../support/sheets.ts";
import { startWorld } from "../support/world.ts";

const [WITHIN, DOUBLE, BEYOND] = [0x3fb8a0, 0xf2c14e, 0xd9423a];

let api, settle;
beforeEach(async () => {
  ({ settle } = await startWorld());
  api = game.realmspire;
});

async function fighter(ruleset, more = {}) {
  const actor = await createCharacter({ ruleset, ...more });
  const scene = await Scene.create({ name: "Ford", grid: { units: "m" } });
  const [token] = await scene.createEmbeddedDocuments("Token", [{ name: "Ada", actorId: actor.id, actorLink: true }]);
  const combat = await createCombat([token]);
  await combat.startCombat();
  await settle();
  const ruler = new CONFIG.Token.rulerClass({ document: token });
  const colors = (...costs) =>
    costs.map((cost) => ruler._getSegmentStyle({ actionConfig: {}, measurement: { cost } }).color);
  return { actor, token, combat, colors };
}

it("extends the ruler by each Rush, until it is undone or the round ends", async () => {
  const { actor, combat, colors } = await fighter("alteredRealms", { scores: { constitution: 16 } });
  await api.use(actor, "rush");
  const second = await api.use(actor, "rush");
  expect(colors(10, 11)).toEqual([WITHIN, DOUBLE]);
  await api.undo(second);
  expect(colors(8, 9)).toEqual([WITHIN, DOUBLE]);
  await combat.nextRound();
  await settle();
  expect(colors(6, 7)).toEqual([WITHIN, DOUBLE]);
});

it("counts down the movement of an Unbound Tales turn as the token goes", async () => {
  const { actor, token, combat, colors } = await fighter("unboundTales");
  const sheet = await open(actor);
  const left = () => sheet.querySelector("h2 output")?.textContent;
  await api.move(actor, "run");
  await expect.poll(left).toBe("12 of 12 m left");
  expect(colors(12, 13)).toEqual([WITHIN, BEYOND]);
  await token.update({ _movementHistory: [{ cost: 0 }, { cost: 4.5 }] });
  await expect.poll(left).toBe("7.5 of 12 m left");
  await token.update({ _movementHistory: [{ cost: 0 }, { cost: 4.5 }, { cost: 9 }] });
  await expect.poll(left).toBe("1.5 m over 12");
  await combat.nextRound();
  await expect.poll(left).toBeUndefined();
});

it("keeps a token's movement through another combatant's turn, until its own starts", async () => {
  const { token, combat } = await fighter("unboundTales");
  const [other] = await token.parent.createEmbeddedDocuments("Token", [{ actorId: token.actorId }]);
  await combat.createEmbeddedDocuments("Combatant", [{ tokenId: other.id, sceneId: token.parent.id, initiative: -99 }]);
  await combat.combatants.contents[0].update({ initiative: 99 });
  await token.update({ _movementHistory: [{ cost: 4.5 }] });
  for (const steps of [1, 0]) {
    await combat.nextTurn();
    await settle();
    expect(token.movementHistory).toHaveLength(steps);
  }
});

it("spends a UESRPG Action Point on each attack, and objects when there is none", async () => {
  const { actor, combat } = await fighter("uesrpg");
  for (const left of [2, 1, 0]) {
    await withDice([90], () => api.strike(actor));
    expect(pool(actor, "actions")).toBe(left);
  }
  await expect(api.strike(actor)).rejects.toThrow("Action Points");
  await combat.nextRound();
  await settle();
  expect(pool(actor, "actions")).toBe(3);
});

it("lets an Altered Realms spell or maneuver cost any of its pools", async () => {
  const costing = (name, type, pool) => ({
    name,
    type,
    system: { abilities: [{ id: "a", prices: [{ pool, amount: 2 }] }] },
  });
  const items = [costing("Mind Spike", "spell", "brainstorms"), costing("Heave", "perk", "might")];
  const { actor } = await fighter("alteredRealms", { scores: { intellect: 16, strength: 14 }, items });
  for (const item of actor.items.contents) await api.useItem(item);
  expect([pool(actor, "brainstorms"), pool(actor, "might")]).toEqual([1, 0]);
  await expect(api.useItem(actor.items.getName("Mind Spike"))).rejects.toThrow("Brainstorms");
});

it("starts a new Altered Realms spell with a cost that is not waived", async () => {
  const { fromRecipe } = await import("../../src/rules/abilities/recipes.ts");
  const { actor } = await fighter("alteredRealms", { scores: { intellect: 16 } });
  const abilities = [fromRecipe("blank", "a", { type: "spell", ruleset: actor.system.creature.ruleset })];
  const [spell] = await actor.createEmbeddedDocuments("Item", [
    { name: "Spark", type: "spell", system: { abilities } },
  ]);
  await api.useItem(spell);
  expect(pool(actor, "brainstorms")).toBe(2);
});
