import { beforeEach, expect, it } from "vitest";
import { durationOf } from "../../src/compat/effect-duration.ts";
import { drawn, pool, withDice } from "../support/cards.ts";
import { createCombat, startParty } from "../support/fight.ts";
import { give } from "../support/give.ts";

// Brenna strikes at TN 18 for +7 and wears armor. A goblin has 15 Health and no armor, and defends itself at TN 14.
let settle, tokens, brenna, tamsin, goblin, twin, api;
beforeEach(async () => {
  ({ settle, tokens, brenna, tamsin, goblin, twin } = await startParty());
  api = game.realmspire;
});

const lastCard = () => game.messages.contents.at(-1);
const health = (actor) => pool(actor, "health");
const has = (actor, condition) => actor.system.creature.conditions.has(condition);
const spent = (item, id = "a0") => item.system.usesSpent[id] ?? 0;

async function fight(order = tokens) {
  const combat = await createCombat(order);
  await combat.startCombat();
  await settle();
  const next = async (turns = 1) => {
    for (let count = 0; count < turns; count++) {
      await combat.nextTurn();
      await settle();
    }
  };
  return { combat, next };
}

/** A goblin's spear hits Brenna, who does not defend, for this die +4. */
async function hitBrenna(attacker, die) {
  const card = await withDice([5], () => api.strike(attacker, { targets: brenna, anyway: true }));
  return withDice([die], () => api.answer(card, "none"));
}

it("1: a sword adds 1d6 fire, and sets Burning on a Critical Win, for one Apply", async () => {
  const weapon = await give(brenna, "flamingSword");
  const plain = await withDice([10, 5, 1, 2], () => api.strike(brenna, { weapon, targets: goblin }));
  expect((await drawn(plain)).text).toContain("Flaming Sword 1d6 fire +2");
  await api.apply(plain);
  expect([health(goblin), has(goblin, "burning")]).toEqual([15 - (1 + 7 + 2), false]);

  const critical = await withDice([10, 19, 1, 1], () => api.strike(brenna, { weapon, targets: twin }));
  await api.apply(critical);
  expect([health(twin), has(twin, "burning"), game.messages.size]).toEqual([6, true, 2]);
  await api.undo(critical);
  expect([health(twin), has(twin, "burning")]).toEqual([15, false]);
});

it("2: a ward gives an ally +2 armor for 3 rounds, and ends with its caster's Concentration", async () => {
  const ward = await give(tamsin, "ward");
  const armor = () => goblin.system.protection.armor;
  const { next } = await fight();
  await api.apply(await api.useItem(ward, { targets: goblin }));
  expect([armor(), pool(tamsin, "mana"), pool(tamsin, "actions"), has(tamsin, "concentrating")]).toEqual([
    2,
    21,
    2,
    true,
  ]);
  expect(goblin.effects.getName("Ward").origin).toBe(ward.uuid);
  await next(11);
  expect(armor()).toBe(2);
  await next();
  expect([armor(), goblin.effects.getName("Ward")]).toEqual([0, undefined]);

  await api.apply(await api.useItem(ward, { targets: goblin }));
  await withDice([19], () => api.damage(tamsin, 14, { ignoreArmor: true }));
  expect([has(tamsin, "concentrating"), armor()]).toEqual([false, 0]);
  await withDice([3], () => api.spend(lastCard(), "reroll"));
  expect([has(tamsin, "concentrating"), armor()]).toEqual([true, 2]);
  await tamsin.toggleStatusEffect("concentrating", { active: false });
  await settle();
  expect(armor()).toBe(0);
});

it("3: a poisoned blade calls for Endurance at -5, or Slowed for 2 rounds", async () => {
  const weapon = await give(goblin, "poisonedBlade");
  const { next } = await fight([tokens[2], tokens[0]]);
  const card = await withDice([5], () => api.strike(goblin, { weapon, targets: brenna }));
  await api.apply(await withDice([3], () => api.answer(card, "none")));
  const poison = await withDice([8], () => api.answer(lastCard(), "endurance"));
  expect(poison.rolls.at(-1).targetNumber).toBe(12 - 5);
  await api.apply(poison);
  expect(has(brenna, "slowed")).toBe(true);
  await next(3);
  expect(has(brenna, "slowed")).toBe(true);
  await next();
  expect(has(brenna, "slowed")).toBe(false);
});

it("3: an NPC resists the poison by itself, and undoing the hit takes the poison back", async () => {
  const weapon = await give(brenna, "poisonedBlade");
  const card = await withDice([10, 19, 1], () => api.strike(brenna, { weapon, targets: goblin }));
  await withDice([9], () => api.apply(card));
  expect([health(goblin), has(goblin, "slowed")]).toEqual([7, true]);
  await api.undo(card);
  expect([health(goblin), has(goblin, "slowed"), lastCard().system.undone]).toEqual([15, false, true]);
});

it("4: a troll regains 5 Health, takes double from fire, and recharges its breath on a 5 or 6", async () => {
  const troll = await give(goblin, "troll");
  const burn = await api.apply(await api.rollDamage(null, { formula: "4", type: "fire", targets: [goblin] }));
  expect([health(goblin), (await drawn(burn)).text]).toEqual([7, expect.stringContaining("Doubled (Troll) +4")]);
  const { next } = await fight([tokens[2], tokens[3]]);
  expect(health(goblin)).toBe(12);

  const breath = await withDice([5, 3, 3, 3], () => api.useItem(troll, { targets: [twin, tamsin] }));
  await api.apply(await api.answer(breath, "none"));
  const { armor } = tamsin.system.protection;
  expect([health(twin), health(tamsin), pool(goblin, "actions")]).toEqual([15 - 4, 20 - 9 + armor, 2]);
  await expect(api.useItem(troll, { ability: "Breath" })).rejects.toThrow("no uses of Breath left");
  await withDice([4], () => next(2));
  expect([spent(troll, "a1"), health(goblin)]).toEqual([1, 15]);
  await withDice([5], () => next(2));
  expect(spent(troll, "a1")).toBe(0);
});

it("5: a potion gives one drinker +4 Strength for 10 minutes", async () => {
  const potion = await give(tamsin, "potion");
  const strength = () => tamsin.system.attributes.strength.score;
  const card = await api.useItem(potion);
  expect([strength(), potion.system.quantity]).toEqual([11, 0]);
  expect(durationOf(tamsin.effects.getName("Potion of Strength"))).toEqual({ count: 600, units: "seconds" });
  await api.undo(card);
  expect([strength(), potion.system.quantity]).toEqual([7, 1]);
});

it("6: a wraith's touch drains 2 Stamina, and poison does nothing to it", async () => {
  await give(goblin, "wraith");
  await api.apply(await hitBrenna(goblin, 3));
  expect([health(brenna), pool(brenna, "stamina")]).toEqual([30 - 7 + brenna.system.protection.armor, 4]);
  await api.damage(goblin, 9, { type: "poison" });
  expect(health(goblin)).toBe(15);
});

it("7: a ring rerolls a failed Stealth test 3 times, until a Long Rest", async () => {
  const ring = await give(brenna, "ring");
  const key = `${ring.id}.a0`;
  const offers = async (skill, die) =>
    (await drawn(await withDice([die], () => api.test(brenna, { skill })))).buttons.includes(key);
  expect([await offers("athletics", 19), await offers("stealth", 5)]).toEqual([false, false]);
  for (const count of [1, 2, 3]) {
    expect(await offers("stealth", 19)).toBe(true);
    const card = await withDice([4], () => api.spend(lastCard(), key));
    expect([card.system.roll.passed, spent(ring), pool(brenna, "luck")]).toEqual([true, count, 4]);
  }
  await api.rest(brenna, "short");
  expect(await offers("stealth", 19)).toBe(false);
  const rest = await api.rest(brenna, "long");
  expect(spent(ring)).toBe(0);
  await api.undo(rest);
  expect(spent(ring)).toBe(3);
  await api.undo(game.messages.contents[2]);
  expect(spent(ring)).toBe(2);
});

it("8: +1d6 against the Bloodied or Prone, and a boon on Strikes and -2 on defences while Enraged", async () => {
  await give(brenna, "finisher");
  await give(brenna, "fury");
  await api.apply(await withDice([10, 19, 1], () => api.strike(brenna, { targets: goblin })));
  expect(health(goblin)).toBe(7);
  await twin.toggleStatusEffect("prone", { active: true });
  await brenna.toggleStatusEffect("enraged", { active: true });
  await api.apply(await withDice([19, 10, 19, 1, 4], () => api.strike(brenna, { targets: twin })));
  expect(health(twin)).toBe(15 - (1 + 7 + 4));
  const card = await withDice([5], () => api.strike(goblin, { targets: brenna }));
  await withDice([9], () => api.answer(card, "parry"));
  expect(card.rolls.at(-1).targetNumber).toBe(18 - 2);
});

it("9: a shield takes 1d6 off a hit for 1 Stamina, once a round", async () => {
  // The second hit has to be open still in the next round.
  await game.settings.set("realmspire", "landHits", false);
  const shield = await give(brenna, "shield");
  const key = `${shield.id}.a0`;
  const { next } = await fight([tokens[2], tokens[0]]);
  const card = await hitBrenna(goblin, 6);
  await api.apply(await withDice([2], () => api.spend(card, key)));
  expect([health(brenna), pool(brenna, "stamina")]).toEqual([30 - (10 - brenna.system.protection.armor - 2), 5]);
  const second = await hitBrenna(goblin, 6);
  expect((await drawn(second)).buttons).not.toContain(key);
  await next(2);
  expect((await drawn(second)).buttons).toContain(key);
});

it("10: a spell ends Blinded or Paralyzed, and another deals 1d6 for each 2 Mana", async () => {
  const [cleanse, bolt] = [await give(tamsin, "cleanse"), await give(tamsin, "bolt")];
  const flash = await give(goblin, [
    { targets: "one", outcomes: [{ kind: "condition", condition: "blinded", duration: "3" }] },
  ]);
  await api.apply(await api.useItem(flash, { targets: brenna }));
  await brenna.toggleStatusEffect("paralyzed", { active: true });
  const cure = await api.apply(await api.useItem(cleanse, { targets: brenna }));
  expect([has(brenna, "blinded"), has(brenna, "paralyzed")]).toEqual([false, false]);
  await api.undo(cure);
  expect([has(brenna, "blinded"), has(brenna, "paralyzed")]).toEqual([true, true]);

  await expect(api.useItem(bolt, { targets: goblin, points: 8 })).rejects.toThrow("from 2 to 6");
  await api.apply(await withDice([1, 2, 3], () => api.useItem(bolt, { targets: goblin, points: 6 })));
  expect([health(goblin), pool(tamsin, "mana")]).toEqual([9, 19]);
});

it("11: arrows add 1d4 cold when they are chosen, also the last of them", async () => {
  const plain = tamsin.items.find(({ system }) => system.identifier === "arrow");
  const ammunition = await give(tamsin, "frostArrows", { quantity: 1 });
  await ammunition.update({ sort: -1 });
  const arrows = plain.system.quantity;
  await api.apply(await withDice([10, 19, 1], () => api.strike(tamsin, { targets: goblin })));
  expect([health(goblin), plain.system.quantity, ammunition.system.quantity]).toEqual([7, arrows - 1, 1]);
  const card = await withDice([10], () => api.strike(tamsin, { targets: brenna, ammunition }));
  await api.apply(await withDice([1, 3], () => api.answer(card, "none")));
  expect([health(brenna), ammunition.system.quantity]).toEqual([30 - 11 + brenna.system.protection.armor, 0]);
});

it("12: a maneuver costs 1 Might and 1 Focus in Altered Realms", async () => {
  const [ada, foe] = await Actor.createDocuments(
    ["Ada", "Foe"].map((name) => ({
      name,
      type: "character",
      system: { ruleset: "alteredRealms", attributes: { strength: { score: 14 }, dexterity: { score: 14 } } },
    })),
  );
  const key = `${(await give(ada, "maneuver")).id}.a0`;
  const [might, focus, whole] = [pool(ada, "might"), pool(ada, "focus"), health(foe)];
  const card = await api.strike(ada, { targets: foe, modifiers: [{ label: "Sure", value: 50 }] });
  const [{ damage, bonuses }] = card.system.rows;
  await api.apply(await withDice([1], () => api.spend(card, key)));
  const dealt = bonuses.reduce((sum, { value }) => sum + value, damage.sum) + 1;
  expect([pool(ada, "might"), pool(ada, "focus"), health(foe)]).toEqual([might - 1, focus - 1, whole - dealt]);
});

it("12: Aptitude on Perception in Three Ranks, when the table agrees that it is dark", async () => {
  const ada = await Actor.create({ name: "Ada", type: "character", system: { ruleset: "threeRanks" } });
  const abilities = { [`${(await give(ada, "nightEyes")).id}.a0`]: true };
  const edges = async (request) =>
    (await api.test(ada, request)).system.test.modifiers.map(({ label, value }) => [label, value]);
  expect(await edges({ skill: "perception" })).toEqual([]);
  expect(await edges({ skill: "perception", abilities })).toEqual([["Night Eyes", "aptitude"]]);
  await expect(
    edges({ attribute: Object.keys(ada.system.attributes).find((key) => key !== "perception"), abilities }),
  ).rejects.toThrow("cannot use Night Eyes now");
});
