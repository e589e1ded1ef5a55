import { beforeEach, describe, expect, it } from "vitest";
import { drawn, pool, withDice } from "../support/cards.ts";
import { gain, packed } from "../support/compendia.ts";
import { createCombat, startParty } from "../support/fight.ts";

// Brenna strikes at TN 18 for +7, has 30 Health and 6 Stamina, and carries a shield. A goblin has 15 Health and no
// armor, defends itself at TN 14, and hits for +4.
let settle, tokens, brenna, tamsin, goblin, twin, api;
beforeEach(async () => {
  ({ settle, tokens, brenna, tamsin, goblin, twin } = await startParty());
  api = game.realmspire;
});

const health = (actor) => pool(actor, "health");
const has = (actor, condition) => actor.system.creature.conditions.has(condition);
const keyOf = (item, index = 0) => `${item.id}.${item.system.abilities[index].id}`;
const perk = (actor, name) => gain(actor, "perks", name);
const gear = (actor, name) => gain(actor, "equipment", name);
const spell = (name) => gain(tamsin, "spells", name);
const text = async (card) => (await drawn(card)).text;
const offers = async (card, key) => (await drawn(card)).buttons.includes(key);
const target = async (actor, request) => (await api.test(actor, request)).system.roll.targetNumber;
const attackBrenna = () => withDice([5], () => api.strike(goblin, { targets: brenna, anyway: true }));

describe("perks", () => {
  it("Pack Mule and Hard to Look At", async () => {
    const { capacity } = brenna.system.stats;
    await perk(brenna, "Pack Mule");
    await perk(brenna, "Hard to Look At");
    const edge = async (skill) => (await api.test(brenna, { skill })).system.test.modifiers.map(({ value }) => value);
    expect(brenna.system.stats.capacity).toBe(capacity + 5);
    expect([await edge("persuasion"), await edge("intimidation")]).toEqual([["bane"], ["boon"]]);
  });

  it("Martial Arts", async () => {
    await perk(brenna, "Martial Arts");
    await api.apply(await withDice([10, 19, 6], () => api.strike(brenna, { weapon: null, targets: goblin })));
    expect(health(goblin)).toBe(15 - (6 + 7));
  });

  it("Berserker, Sprint, Adventurer and Fast Hands", async () => {
    const { speed } = brenna.system.stats;
    await (await createCombat(tokens)).startCombat();
    await settle();
    const use = async (name) => text(await api.useItem(await perk(brenna, name)));
    expect(await use("Berserker")).toContain("for the table");
    expect(await use("Sprint")).toContain(`${speed} m`);
    expect(await use("Adventurer")).toContain(`${speed} m`);
    expect(await use("Fast Hands")).toContain("no Action Point");
    expect([has(brenna, "enraged"), pool(brenna, "actions"), pool(brenna, "stamina")]).toEqual([true, 2, 5]);
  });

  it("Perfect Block", async () => {
    const key = keyOf(await perk(brenna, "Perfect Block"));
    const undefended = await attackBrenna();
    expect(await offers(await withDice([6], () => api.answer(undefended, "none")), key)).toBe(false);
    const card = await attackBrenna();
    await withDice([9, 6], () => api.answer(card, "block"));
    await api.apply(await api.spend(card, key));
    expect([card.system.results, health(brenna), pool(brenna, "stamina")]).toEqual([["blocked"], 30, 5]);
  });

  it("Vanguard", async () => {
    const abilities = { [keyOf(await perk(brenna, "Vanguard"))]: true };
    for (const skill of ["fightingStyle", "dodge"])
      expect(await target(brenna, { skill, abilities })).toBe((await target(brenna, { skill })) + 2);
    await expect(api.test(brenna, { skill: "stealth", abilities })).rejects.toThrow("cannot use Vanguard");
  });

  it("Aimed Shot", async () => {
    const abilities = { [keyOf(await perk(tamsin, "Aimed Shot"))]: true };
    const stamina = pool(tamsin, "stamina");
    const shoot = async (more) => (await api.strike(tamsin, { targets: brenna, ...more })).rolls[0].targetNumber;
    expect(await shoot({ abilities })).toBe((await shoot({})) + tamsin.system.attributes.perception.bonus);
    expect(pool(tamsin, "stamina")).toBe(stamina - 1);
  });

  it("Twin Parry", async () => {
    const key = keyOf(await perk(brenna, "Twin Parry"));
    const failedParry = async () => {
      const card = await attackBrenna();
      return withDice([19, 3], () => api.answer(card, "parry"));
    };
    expect(await offers(await failedParry(), key)).toBe(false);
    await api.setCarry(brenna.items.getName("Round Shield"), "carried");
    await api.setCarry(brenna.items.getName("Dagger") ?? (await gear(brenna, "Dagger")), "equipped");
    const card = await failedParry();
    await withDice([12], () => api.spend(card, key));
    expect([card.system.results, pool(brenna, "stamina")]).toEqual([["miss"], 5]);
  });

  it("Vicious Words", async () => {
    const words = await perk(tamsin, "Vicious Words");
    await gain(goblin, "traits", "Thick Hide");
    await api.apply(await withDice([19, 5], () => api.useItem(words, { targets: goblin })));
    await withDice([2], () => api.useItem(words, { targets: twin }));
    expect([health(goblin), health(twin)]).toEqual([10, 15]);
  });

  it("Charge", async () => {
    const key = `powerStrike+${keyOf(await perk(brenna, "Charge"))}`;
    const card = await withDice([10, 19, 1], () => api.strike(brenna, { targets: goblin }));
    await api.apply(await withDice([4], () => api.spend(card, key)));
    expect([health(goblin), pool(brenna, "stamina")]).toEqual([15 - (1 + 7 + 4), 6]);
  });
});

describe("gear", () => {
  it("the crowbar rerolls Athletics while it is only carried", async () => {
    const key = keyOf(await gear(brenna, "Crowbar"));
    const card = await withDice([19], () => api.test(brenna, { skill: "athletics" }));
    await withDice([4], () => api.spend(card, key));
    expect([card.system.roll.passed, pool(brenna, "luck")]).toEqual([true, 4]);
  });

  it("the first aid kit ends Dying on a pass, and is used up either way", async () => {
    const kit = await gear(tamsin, "First Aid Kit");
    await kit.update({ "system.quantity": 2 });
    await brenna.toggleStatusEffect("dying", { active: true });
    await withDice([19], () => api.useItem(kit, { targets: brenna }));
    expect([has(brenna, "dying"), kit.system.quantity]).toEqual([true, 1]);
    await api.apply(await withDice([2], () => api.useItem(kit, { targets: brenna })));
    expect([has(brenna, "dying"), kit.system.quantity]).toEqual([false, 0]);
  });

  it.each([
    ["Caltrops", "acrobatics", 0, [3], 0],
    ["Hunting Trap", "dodge", -5, [1, 2], 1],
  ])("%s: %s at %i, or damage that armor does not lower", async (name, skill, modifier, dice, left) => {
    const item = await gear(tamsin, name);
    const plain = await target(brenna, { skill });
    const card = await withDice(dice, () => api.useItem(item, { targets: brenna }));
    await api.apply(await withDice([19], () => api.answer(card, skill)));
    expect([card.rolls.at(-1).targetNumber, health(brenna), item.system.quantity]).toEqual([
      plain + modifier,
      27,
      left,
    ]);
  });

  it("the chain, the lock, the lockpick and the lute call for their tests", async () => {
    const plain = await target(brenna, { skill: "athletics" });
    const chain = await api.useItem(await gear(tamsin, "Chain"), { targets: brenna });
    expect((await api.answer(chain, "athletics")).rolls[0].targetNumber).toBe(plain - 10);
    const use = async (name) => {
      const item = await gear(tamsin, name);
      return text(await withDice([2], () => api.useItem(item)));
    };
    expect(await use("Lock")).toContain("5 Successes");
    expect(await use("Lockpick")).toContain("Sleight of Hand");
    expect(await use("Lute")).toContain("Performance");
  });

  it("the potions", async () => {
    await api.setPool(brenna, "health", 10);
    const potion = await gear(brenna, "Healing Potion");
    await withDice([1, 3], () => api.useItem(potion));
    await api.useItem(await gear(brenna, "Ox Draught"));
    expect([health(brenna), brenna.system.attributes.strength.score]).toEqual([16, 18]);
  });
});

describe("spells", () => {
  it("Cinder Burst grows with its Mana, and a Dodge halves it", async () => {
    const burst = await spell("Cinder Burst");
    await api.apply(
      await withDice([5, 19, 7, 4, 4], () => api.useItem(burst, { targets: [goblin, twin], points: 10 })),
    );
    expect([health(goblin), health(twin), pool(tamsin, "mana")]).toEqual([7, 11, 15]);
  });

  it("Stolen Breath moves Stamina", async () => {
    const [breath, stamina] = [await spell("Stolen Breath"), pool(goblin, "stamina")];
    await api.setPool(tamsin, "stamina", 1);
    await api.apply(await withDice([5, 19], () => api.useItem(breath, { targets: goblin })));
    expect([pool(goblin, "stamina"), pool(tamsin, "stamina")]).toEqual([stamina - 2, 2]);
  });

  it("Guiding Star and Borrowed Moment are paid for in a test", async () => {
    const abilities = { [keyOf(await spell("Guiding Star"))]: true };
    const again = keyOf(await spell("Borrowed Moment"));
    const plain = await target(tamsin, { skill: "survival" });
    const card = await withDice([19], () => api.test(tamsin, { skill: "survival", abilities }));
    const { roll } = (await withDice([2], () => api.spend(card, again))).system;
    expect([roll.targetNumber, roll.passed, pool(tamsin, "mana")]).toEqual([plain + 2, true, 25 - 3 - 8]);
  });
});

describe("monsters", () => {
  const monster = async (name) => Actor.create(game.actors.fromCompendium(await packed("npcs", name)));

  it("the troll takes double from fire, and the skeleton nothing from poison", async () => {
    const [troll, skeleton] = [await monster("Bridge Troll"), await monster("Restless Skeleton")];
    await api.damage(troll, 5, { type: "fire" });
    await api.damage(skeleton, 9, { type: "poison" });
    expect([health(troll), health(skeleton)]).toEqual([50 - 10, 25]);
  });

  it("the wyvern's sting numbs, and its bite does not", async () => {
    const wyvern = await monster("Ash Wyvern");
    const hit = async (name, dice) => {
      const card = await withDice([5], () =>
        api.strike(wyvern, { weapon: wyvern.items.getName(name), targets: brenna }),
      );
      return text(await withDice(dice, () => api.answer(card, "none")));
    };
    expect(await hit("Sting", [1])).toContain("Numbing Venom");
    expect(await hit("Bite", [1, 1])).not.toContain("Numbing Venom");
  });
});
