import { beforeEach, describe, expect, it, vi } from "vitest";
import { loadDice, seedDice } from "../double/loaded-dice.ts";
import { drawn, pool, withDice } from "../support/cards.ts";
import { createCombat, startParty } from "../support/fight.ts";

let settle, tokens, brenna, goblin, api;
beforeEach(async () => {
  ({ settle, tokens, brenna, goblin } = await startParty());
  api = game.realmspire;
  seedDice(6);
});

async function finish(action) {
  const result = await action;
  await settle();
  await vi.dynamicImportSettled();
  await settle();
  return result;
}
const begin = async (fighters = tokens) => finish((await createCombat(fighters)).startCombat());

/** For each switch, something to do, which tells whether the automation ran. */
const PROBES = {
  async "combat/automation/npcDefence"() {
    const card = await api.strike(brenna, { targets: goblin });
    const { buttons } = await drawn(card);
    return !buttons.includes("dodge");
  },
  async "combat/automation/defences"() {
    loadDice(9);
    return (await drawn(await api.strike(goblin, { targets: brenna }))).buttons.includes("dodge");
  },
  async "combat/automation/actionPoints"() {
    await api.shiftPool(goblin, "actions", -3);
    await begin();
    await withDice([1], () => api.strike(brenna, { targets: [] }));
    const [refilled, paid] = [pool(goblin, "actions") === 3, pool(brenna, "actions") === 2];
    expect(paid).toBe(refilled);
    return paid;
  },
  async "combat/automation/concentration"() {
    await brenna.toggleStatusEffect("concentrating");
    await finish(api.damage(brenna, 25, { ignoreArmor: true }));
    return game.messages.some(({ system }) => system.keeps === "concentrating");
  },
  async "combat/automation/burning"() {
    await brenna.toggleStatusEffect("burning");
    await begin();
    return pool(brenna, "health") < 30;
  },
  async "combat/automation/defeat"() {
    const combat = await begin();
    await finish(api.damage(goblin, 99));
    return combat.combatants.some(({ isDefeated }) => isDefeated);
  },
  async "combat/automation/sharedInitiative"() {
    await (await createCombat(tokens.slice(2), { rolling: true })).rollAll();
    return game.messages.filter(({ rolls }) => rolls.length > 0).length === 1;
  },
  async "harm/wound"() {
    await api.damage(brenna, 25, { ignoreArmor: true });
    return brenna.statuses.has("wounded");
  },
  async "harm/dying"() {
    await api.damage(brenna, 99);
    return brenna.statuses.has("dying");
  },
  async "combat/automation/saves"() {
    await api.houseRules.set({ "harm/dying": true });
    await api.damage(brenna, 99);
    await begin();
    return game.messages.some(({ system }) => system.risks === "dead");
  },
  async "harm/down"() {
    await api.damage(brenna, 99);
    return brenna.statuses.has("unconscious");
  },
};

describe.each(Object.keys(PROBES))("%s", (path) => {
  it.each([true, false])("runs only when on: %s", async (isOn) => {
    await api.houseRules.set({ [path]: isOn });
    expect(await PROBES[path]()).toBe(isOn);
  });
});

it.each([true, false])("a downed hero of Unbound Tales makes a save only when that is on: %s", async (isOn) => {
  await api.houseRules.set({ "combat/automation/saves": isOn }, "unboundTales");
  const hero = await Actor.create({ name: "Ada", type: "character", system: { ruleset: "unboundTales" } });
  await api.damage(hero, 50);
  const combat = await Combat.create({ active: true });
  await combat.createEmbeddedDocuments("Combatant", [{ actorId: hero.id, initiative: 1 }]);
  await finish(combat.startCombat());
  expect(game.messages.some(({ rolls }) => rolls.length > 0)).toBe(isOn);
});

it("has a probe for each of Realmspire's switches", async () => {
  const paths = (await api.houseRules.list()).map(({ path }) => path);
  expect(paths.filter((path) => /^(combat\/automation|harm)\/\w+$/.test(path)).toSorted()).toEqual(
    Object.keys(PROBES).toSorted(),
  );
});

it("still tests concentration with wounds switched off", async () => {
  await api.houseRules.set({ "harm/wound": false });
  expect([await PROBES["combat/automation/concentration"](), brenna.statuses.has("wounded")]).toEqual([true, false]);
});
