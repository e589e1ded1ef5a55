import { beforeEach, expect, test } from "vitest";
import { drawn, pool, withDice } from "../support/cards.ts";
import { createCombat, startParty } from "../support/fight.ts";

let settle, tokens, brenna, goblin, twin, combat, api;

beforeEach(async () => {
  ({ settle, tokens, brenna, goblin, twin } = await startParty());
  api = game.realmspire;
});

async function step(method) {
  await combat[method]();
  await settle();
}

/** Brenna acts first, and the goblin next. */
async function begin() {
  combat = await createCombat([tokens[0], tokens[2], tokens[1], tokens[3]]);
  await step("startCombat");
}

/** The goblin fails its defence, and has 15 Health. */
const cut = (target = goblin) => withDice([2, 19, 2], () => api.strike(brenna, { targets: target }));
const health = () => pool(goblin, "health");

test("a hit lands when its attacker acts again or the turn ends, and one that was undone stays so", async () => {
  await goblin.update({ "system.attributes.endurance.score": 16 });
  const full = health();
  await begin();
  const first = await cut();
  await withDice([19], () => api.strike(twin, { targets: brenna }));
  expect(health()).toBe(full);
  const second = await cut();
  const dealt = full - health();
  expect([dealt > 0, first.system.applied.length, second.system.applied.length]).toEqual([true, 1, 0]);
  await step("nextTurn");
  expect(health()).toBe(full - 2 * dealt);
  await api.undo(second, { entry: second.system.changes.findIndex(({ kind }) => kind === "applied") });
  await step("nextTurn");
  expect(health()).toBe(full - dealt);
});

test("a hit waits for its defender's answer, and the end of the combat lands it", async () => {
  await begin();
  const card = await withDice([5], () => api.strike(goblin, { targets: brenna }));
  await step("nextTurn");
  await withDice([9], () => api.answer(card, "none"));
  expect(pool(brenna, "health")).toBe(30);
  await step("delete");
  expect(pool(brenna, "health")).toBeLessThan(30);
});

test("no hit lands that was made before the combat, or while the setting is off", async () => {
  await cut();
  await begin();
  await game.settings.set("realmspire", "landHits", false);
  await cut();
  await step("nextTurn");
  await game.settings.set("realmspire", "landHits", true);
  await step("nextTurn");
  expect(health()).toBe(15);
});

test("a foe that the landing fells is not struck again, and gets no turn", async () => {
  for (const foe of [goblin, twin]) await api.setPool(foe, "health", 1);
  await begin();
  await cut(twin);
  await expect(api.strike(brenna, { targets: twin })).rejects.toThrow("no new Strike was made");
  expect([pool(twin, "health"), pool(brenna, "actions")]).toEqual([0, 2]);
  await cut();
  await step("nextTurn");
  expect([health(), combat.combatant.name]).toEqual([0, "Tamsin Reed"]);
});

test("a defender with no Action Point buys one with the defence, at the price shown, and Undo gives it back", async () => {
  await begin();
  await api.setPool(brenna, "actions", 0);
  const stamina = pool(brenna, "stamina");
  const card = await withDice([5], () => api.strike(goblin, { targets: brenna }));
  expect((await drawn(card)).text).toMatch(/Action Surge and Dodge 1 Stamina · TN/);
  expect(pool(brenna, "stamina")).toBe(stamina);
  await api.answer(card, "dodge", { surge: true });
  expect([pool(brenna, "stamina"), pool(brenna, "actions")]).toEqual([stamina - 1, 0]);
  await api.undo(card);
  expect([pool(brenna, "stamina"), pool(brenna, "actions")]).toEqual([stamina, 0]);

  await api.setPool(brenna, "stamina", 0);
  const next = await withDice([5], () => api.strike(goblin, { targets: brenna }));
  expect((await drawn(next)).text).toMatch(/Action Surge and Dodge 1 Stamina · Fatigue · TN/);
});
