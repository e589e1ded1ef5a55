import { beforeEach, describe, expect, it } from "vitest";
import { become, withDice } from "../support/cards.ts";
import { createCombat, startParty } from "../support/fight.ts";
import { give } from "../support/give.ts";
import { generation } from "../support/world.ts";

let world, settle, tokens, tamsin, goblin, twin, api;
beforeEach(async () => {
  ({ world, settle, tokens, tamsin, goblin, twin } = await startParty());
  api = game.realmspire;
});

const WARD = { kind: "effect", key: "system.adjust.armor", value: "2", duration: "3", concentration: true };
const MINUTE_WARD = { ...WARD, duration: "1", unit: "minutes" };
const BLINDNESS = { kind: "condition", condition: "blinded", duration: "20", concentration: true };

const pass = (seconds) => game.time.advance(seconds).then(settle);
const cast = async (outcomes, targets) =>
  api.useItem(await give(tamsin, [{ targets: "several", outcomes }]), { targets, anyway: true });
/** The goblin's armor, and whether Tamsin is Concentrating. */
const state = () => [goblin.system.protection.armor, tamsin.system.creature.conditions.has("concentrating")];

async function fight(order) {
  const combat = await createCombat(order);
  await combat.startCombat().then(settle);
  return combat;
}

describe("Concentration lasts as long as the last effect of its spell", () => {
  it.each(["deleted", "undone"])("when the one that was applied later is %s", async (how) => {
    const card = await cast([WARD], [goblin, twin]);
    await api.apply(card, { row: 0 });
    await pass(12);
    await api.apply(card, { row: 1 });
    const entry = card.system.changes.findIndex(({ actor }) => actor === twin.uuid);
    await (how === "deleted" ? twin.effects.getName("Knack").delete() : api.undo(card, { entry })).then(settle);
    await pass(5);
    expect(state()).toEqual([2, true]);
    await pass(1);
    expect(state()).toEqual([0, false]);
  });

  it("when only the bearer is in a combat", async () => {
    const combat = await fight([tokens[0], tokens[2]]);
    await combat.nextTurn().then(settle);
    await api.apply(await cast([WARD], goblin));
    for (const _ of [1, 2, 3, 4, 5]) await combat.nextTurn().then(settle);
    expect([combat.round, combat.turn, ...state()]).toEqual([4, 0, 2, true]);
    await combat.nextTurn().then(settle);
    expect(state()).toEqual([0, false]);
  });

  it("when a longer one in rounds ends with the combat", async () => {
    const combat = await fight(tokens);
    await api.apply(await cast([MINUTE_WARD, BLINDNESS], goblin));
    await combat.delete().then(settle);
    await pass(59);
    expect(state()).toEqual([2, true]);
    await pass(1);
    expect(state()).toEqual([0, false]);
  });

  it.each([30, 120])("when a GM changes its length to %i seconds", async (count) => {
    await api.apply(await cast([MINUTE_WARD], goblin));
    const duration = generation === 13 ? { seconds: count } : { value: count, units: "seconds" };
    await goblin.effects.getName("Knack").update({ duration }).then(settle);
    await pass(count - 1);
    expect(state()).toEqual([2, true]);
    await pass(1);
    expect(state()).toEqual([0, false]);
  });
});

describe("a spell whose bearer is gone", () => {
  const isConcentrating = () => tamsin.system.creature.conditions.has("concentrating");
  async function loot() {
    await api.pileLoot([tokens[2]]).then(settle);
    return game.messages.contents.at(-1);
  }

  it.each(["scene", "actor"])("with its %s ends its Concentration", async (what) => {
    await api.apply(await cast([MINUTE_WARD], goblin));
    await (what === "scene" ? canvas.scene : game.actors.getName("Goblin")).delete().then(settle);
    expect(isConcentrating()).toBe(false);
  });

  it("into a pile ends its Concentration, and both are back with the pile's Undo", async () => {
    await api.apply(await cast([MINUTE_WARD], goblin));
    const card = await loot();
    expect(isConcentrating()).toBe(false);
    await api.undo(card).then(settle);
    goblin = canvas.scene.tokens.get(tokens[2].id).actor;
    await pass(59);
    expect(state()).toEqual([2, true]);
    await pass(1);
    expect(state()).toEqual([0, false]);
  });

  it("into a pile goes on for its other bearer", async () => {
    await api.apply(await cast([MINUTE_WARD], [goblin, twin]));
    await loot();
    expect([twin.system.protection.armor, isConcentrating()]).toEqual([2, true]);
    await twin.effects.getName("Knack").delete().then(settle);
    expect(isConcentrating()).toBe(false);
  });

  it("into a pile keeps that from Undo after a blow that would have called for a Focus test", async () => {
    await api.apply(await cast([MINUTE_WARD], goblin));
    const card = await loot();
    await api.damage(tamsin, 12, { ignoreArmor: true });
    await expect(api.undo(card)).rejects.toMatchObject({ reason: "undo.inTheWay" });
  });
});

it.each(["unconscious", "dead"])("Concentration ends when its caster is switched to %s", async (condition) => {
  await api.apply(await cast([WARD], goblin));
  await tamsin.toggleStatusEffect(condition, { active: true }).then(settle);
  expect(state()).toEqual([0, false]);
});

it("Concentration ends when a GM joins, if a player has rested its last spell off with none online", async () => {
  const brenna = tokens[0].actor;
  await api.apply(await cast([MINUTE_WARD], brenna));
  const [own] = await become("player1", world, brenna);
  await game.realmspire.rest(own, "long");
  const [caster] = await become("gm", world, tamsin);
  expect(caster.system.creature.conditions.has("concentrating")).toBe(false);
});

describe("an Apply that found its caster no longer Concentrating", () => {
  const reopen = (card) => api.undo(card, { entry: card.system.changes.findIndex(({ kind }) => kind === "applied") });

  it.each([
    ["a blow", () => api.damage(tamsin, 20, { ignoreArmor: true })],
    ["a March", () => api.groupAction([twin], "march")],
  ])("stands in the way of the Undo of %s that ended it", async (_, end) => {
    const ward = await cast([WARD], goblin);
    const ending = await end();
    await api.apply(ward);
    expect(state()).toEqual([0, false]);
    await expect(api.undo(ending)).rejects.toMatchObject({ reason: "undo.inTheWay" });
    await reopen(ward);
    await api.undo(ending);
    await api.apply(ward);
    expect(state()).toEqual([2, true]);
  });

  it("is undone before Luck can pass the Focus test", async () => {
    const ward = await cast([WARD], goblin);
    await withDice([19], () => api.damage(tamsin, 12, { ignoreArmor: true }));
    const focus = game.messages.contents.at(-1);
    await api.apply(ward);
    await expect(withDice([2], () => api.spend(focus, "reroll"))).rejects.toMatchObject({ reason: "resultInUse" });
    await reopen(ward);
    await withDice([2], () => api.spend(focus, "reroll"));
    await api.apply(ward);
    expect([...state(), tamsin.system.pools.luck.value]).toEqual([2, true, 4]);
  });
});

it("an immunity that left a caster with nothing to keep up is undone only after that spell", async () => {
  const immunity = { kind: "effect", key: "realmspire.immunity.blinded", value: "immune", duration: "5" };
  const guard = await api.useItem(await give(goblin, [{ outcomes: [immunity] }]));
  const spell = await cast([BLINDNESS], goblin);
  await api.apply(spell);
  await expect(api.undo(guard)).rejects.toMatchObject({ reason: "undo.inTheWay" });
  await api.undo(spell);
  await api.undo(guard);
  expect(goblin.effects.size).toBe(0);
});

it("the Undo of a rest that outlasted a spell brings it back for a target who has been hit since", async () => {
  await api.apply(await cast([MINUTE_WARD], [goblin]));
  const rest = await api.rest(tamsin, "long");
  await api.apply(await api.rollDamage(twin, { formula: "5", targets: [goblin] }));
  expect([...state(), goblin.system.creature.pools.health.value]).toEqual([0, false, 10]);
  await api.undo(rest);
  expect([...state(), goblin.system.creature.pools.health.value]).toEqual([2, true, 12]);
});
