import { beforeEach, describe, expect, it } from "vitest";
import { drawn, pool, withDice } from "../support/cards.ts";
import { createCombat, startParty } from "../support/fight.ts";
import { give } from "../support/give.ts";
import { open, type } from "../support/sheets.ts";

// Brenna has 30 Health, and strikes at TN 18 for +7. A goblin has 15 Health and no armor, and defends itself at TN 14.
let settle, tokens, brenna, tamsin, goblin, api;
beforeEach(async () => {
  ({ settle, tokens, brenna, tamsin, goblin } = await startParty());
  api = game.realmspire;
});

const health = (actor) => pool(actor, "health");
const value = (actor, key) => actor.system.creature.conditionValue(key);
const lastCard = () => game.messages.contents.at(-1);

async function shipped(pack, name, actor) {
  const item = (await game.packs.get(`realmspire.${pack}`).getDocuments()).find((each) => each.name === name);
  return Item.create(item.toObject(), { parent: actor });
}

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

describe("a condition's value", () => {
  const stacking = { outcomes: [{ kind: "condition", condition: "bleeding", amount: "4" }] };

  it("stacks up to its cap, and is what the other cards make it after an Undo", async () => {
    const knack = await give(brenna, [stacking]);
    const cards = [await api.useItem(knack), await api.useItem(knack), await api.useItem(knack)];
    expect(value(brenna, "bleeding")).toBe(10);
    expect((await drawn(cards[2])).text).toMatch(/Bleeding\s*\+2/);
    await brenna.toggleStatusEffect("grit");
    await api.undo(cards[0]);
    expect(value(brenna, "bleeding")).toBe(8);
    await api.undo(cards[2]);
    await api.undo(cards[1]);
    expect([value(brenna, "bleeding"), brenna.statuses.has("bleeding")]).toEqual([0, false]);
  });

  it("starts at 1 on the token HUD, whatever it was before, and can be typed on the sheet", async () => {
    await api.setCondition(brenna, "bleeding", 5);
    await brenna.toggleStatusEffect("bleeding");
    await brenna.toggleStatusEffect("bleeding");
    expect(value(brenna, "bleeding")).toBe(1);
    const sheet = await open(brenna, "effects");
    await type(sheet, "conditionValue.bleeding", "3");
    await settle();
    expect(sheet.querySelector(".rs-states").textContent).toContain("Bleeding 3");
    await expect(api.setCondition(brenna, "bleeding", 11)).rejects.toThrow("10");
    await expect(api.setCondition(brenna, "bloodied", 1)).rejects.toThrow("bloodied");
  });

  it("Bleeding deals its value as the turn starts, drops by 1, and ends with the combat", async () => {
    await api.setCondition(goblin, "bleeding", 3);
    const { combat, next } = await fight();
    await next(2);
    expect([health(goblin), value(goblin, "bleeding")]).toEqual([12, 2]);
    await next(4);
    expect([health(goblin), value(goblin, "bleeding")]).toEqual([10, 1]);
    await api.undo(lastCard());
    expect([health(goblin), value(goblin, "bleeding")]).toEqual([12, 2]);
    await combat.delete();
    await settle();
    expect(value(goblin, "bleeding")).toBe(0);
  });

  it("keeps the card that raised it from being undone, once a later card has read it", async () => {
    const raised = await api.useItem(await give(brenna, [stacking]));
    await fight();
    expect(health(brenna)).toBe(26);
    await expect(api.undo(raised)).rejects.toThrow("Bleeding");
  });
});

it("Grit grows with each miss up to 3, and the next hit spends it for 2 damage each", async () => {
  await shipped("perks", "Grit", brenna);
  for (let count = 0; count < 4; count++) await withDice([19], () => api.strike(brenna, { targets: goblin }));
  expect(value(brenna, "grit")).toBe(3);
  const hit = await withDice([10, 19, 1], () => api.strike(brenna, { targets: goblin }));
  await api.apply(hit);
  expect([health(goblin), value(brenna, "grit")]).toEqual([15 - (1 + 7 + 6), 0]);
  await api.undo(hit);
  expect([health(goblin), value(brenna, "grit")]).toEqual([15, 3]);
});

it("the Undo of a miss takes back its Grit, though the Strike itself has changed nobody", async () => {
  await shipped("perks", "Grit", brenna);
  const card = await withDice([19], () => api.strike(brenna, { targets: goblin }));
  expect((await drawn(card)).buttons).toContain("undo");
  await api.undo(card);
  expect(value(brenna, "grit")).toBe(0);
});

describe("a hit that waits for its Apply", () => {
  const miss = () => withDice([19], () => api.strike(brenna, { targets: goblin }));
  const hit = () => withDice([10, 19, 1], () => api.strike(brenna, { targets: goblin }));
  const state = () => [15 - health(goblin), value(brenna, "grit")];

  it.each([0, 1, 2])("spends the %i Grit that its attacker had, and none that came later", async (had) => {
    await shipped("perks", "Grit", brenna);
    for (let count = 0; count < had; count++) await miss();
    const card = await hit();
    await miss();
    await api.apply(card);
    expect(state()).toEqual([8 + 2 * had, 1]);
    await api.undo(card);
    expect(state()).toEqual([0, had + 1]);
  });

  it("does not spend the same Grit as another hit, or that of a miss which was undone", async () => {
    await goblin.update({ "system.attributes.endurance.score": 20 });
    await shipped("perks", "Grit", brenna);
    const [undone] = [await miss(), await miss()];
    const hits = [await hit(), await hit()];
    await miss();
    await api.undo(undone);
    for (const card of hits) await api.apply(card);
    expect([health(goblin), value(brenna, "grit")]).toEqual([50 - 10 - 8, 1]);
  });

  it("leaves the Grit of a later miss when Luck has made it of an earlier one", async () => {
    await shipped("perks", "Grit", brenna);
    const [card] = [await miss(), await miss()];
    await withDice([10, 19, 1], () => api.spend(card, "reroll"));
    await api.apply(card);
    expect(state()).toEqual([8, 1]);
  });

  it("lands with its Grit when its attacker is taken off the tracker", async () => {
    await shipped("perks", "Grit", brenna);
    const { combat } = await fight();
    await miss();
    await hit();
    await combat.turns[0].delete().then(settle);
    expect(state()).toEqual([10, 0]);
  });

  it("leaves later Grit also to an ability that was paid for", async () => {
    const outcomes = [
      { kind: "endCondition", to: "self", conditions: ["prone", "grit"] },
      { kind: "extraDamage", amount: "grit" },
    ];
    const { id } = await give(brenna, [
      { when: "missed", outcomes: [{ kind: "condition", to: "self", condition: "grit" }] },
      { when: "onHit", prices: [{ pool: "stamina" }], outcomes },
    ]);
    await miss();
    const card = await hit();
    await miss();
    await brenna.toggleStatusEffect("prone");
    await api.spend(card, `${id}.a1`);
    await api.apply(card);
    expect([...state(), value(brenna, "prone")]).toEqual([9, 1, 0]);
  });

  it("does not end a later Hide when the defender's Luck makes it a miss", async () => {
    const card = await withDice([5, 19, 1], () => api.strike(brenna, { targets: goblin }));
    await api.apply(await withDice([2], () => api.useCommonAction(brenna, "hide")));
    await withDice([12], () => api.spend(card, "reroll", { side: 1 }));
    expect(value(brenna, "concealed")).toBe(1);
  });

  it("neither ends nor gains from a Hide that came after it", async () => {
    await give(brenna, [
      { when: "onHit", tags: { all: ["self.concealed"] }, outcomes: [{ kind: "extraDamage", amount: "3" }] },
    ]);
    const card = await hit();
    await api.apply(await withDice([2], () => api.useCommonAction(brenna, "hide")));
    await api.apply(card);
    expect([health(goblin), value(brenna, "concealed")]).toEqual([7, 1]);
  });
});

it("a Serrated Knife adds 1 Bleeding with each hit that gets through armor", async () => {
  const weapon = await shipped("equipment", "Serrated Knife", brenna);
  const stab = async () =>
    api.apply(await withDice([10, 19, 1], () => api.strike(brenna, { weapon, targets: goblin })));
  const plate = await Item.create(
    { name: "Plate", type: "armor", system: { rating: 8, carry: "equipped" } },
    { parent: goblin },
  );
  await stab();
  expect([health(goblin), value(goblin, "bleeding")]).toEqual([15, 0]);
  await plate.update({ "system.rating": 6 });
  await stab();
  await stab();
  expect([health(goblin), value(goblin, "bleeding")]).toEqual([11, 2]);
});

it("Bark Skin soaks the next 8 damage, is renewed by a second casting, and gives its points back to an Undo", async () => {
  const spell = await shipped("spells", "Bark Skin", tamsin);
  const cast = async () => api.apply(await api.useItem(spell, { targets: goblin, anyway: true }));
  await cast();
  await api.damage(goblin, 2);
  await cast();
  expect([health(goblin), value(goblin, "warded")]).toEqual([15, 8]);
  const first = await api.damage(goblin, 5);
  expect([health(goblin), value(goblin, "warded")]).toEqual([15, 3]);
  await api.damage(goblin, 7);
  expect([health(goblin), value(goblin, "warded"), goblin.effects.size]).toEqual([11, 0, 0]);
  await api.undo(first);
  expect([health(goblin), value(goblin, "warded")]).toEqual([15, 1]);
  await api.damage(goblin, 1);
  await cast();
  await api.setCondition(goblin, "warded", 5);
  await game.time.advance(3600);
  await settle();
  expect(value(goblin, "warded")).toBe(0);
});

describe("a condition that a GM adds", () => {
  const path = "conditions/houseMarked";
  beforeEach(() => api.houseRules.set({ [path]: { name: "Marked" } }));

  it("reaches the Strikes against its bearer that it names", async () => {
    await api.houseRules.set({ [`${path}/attackers`]: [{ value: 3 }, { value: -9, only: "ranged" }] });
    await goblin.toggleStatusEffect("houseMarked");
    const card = await api.strike(brenna, { targets: goblin });
    expect(card.system.sides[0].test.modifiers).toMatchObject([{ label: "Target: Marked", value: 3 }]);
  });

  it("gives its bearer a button whose uses are counted, undone and brought back", async () => {
    const outcomes = [{ kind: "pool", pool: "mana", way: "lose" }];
    await api.houseRules.set({
      [`${path}/abilities`]: [{ id: "tug", name: "Tug", uses: { back: "rest.short" }, outcomes }],
    });
    const tug = () => api.useCommonAction(brenna, "Tug");
    await expect(tug()).rejects.toMatchObject({ reason: "notNow" });
    await brenna.toggleStatusEffect("houseMarked");
    expect((await open(brenna, "play")).querySelector(".rs-action-section").textContent).toContain("Tug");
    await api.undo(await tug());
    await tug();
    await expect(tug()).rejects.toMatchObject({ reason: "noUses" });
    await api.rest(brenna, "short");
    await tug();
    expect(brenna.system.pools.mana.max - pool(brenna, "mana")).toBe(2);
  });
});

it.each([
  ["alteredRealms", 10],
  ["threeRanks", 10],
  ["unboundTales", 12],
])("in %s a blow calls for a test at DC %i to keep Concentration", async (ruleset, dc) => {
  const hero = await Actor.create({ name: "Hero", type: "character", system: { ruleset } });
  await api.useItem(await give(hero, [{ outcomes: [{ kind: "effect", duration: "3", concentration: true }] }]));
  await withDice(ruleset === "unboundTales" ? [9, 9] : [18], () => api.damage(hero, 3));
  expect([lastCard().system.sides[0].test.dc, hero.system.protection.armor]).toEqual([dc, 2]);
  await withDice(ruleset === "unboundTales" ? [2, 3] : [5], () => api.damage(hero, 3));
  expect([value(hero, "concentrating"), hero.system.protection.armor]).toEqual([0, 0]);
});

it("plain Regeneration does not raise one whom Bleeding has just felled", async () => {
  await shipped("traits", "Regeneration", tamsin);
  const { next } = await fight();
  await api.setPool(tamsin, "health", 1);
  await api.setCondition(tamsin, "bleeding", 2);
  await next();
  expect([health(tamsin), tamsin.statuses.has("unconscious")]).toEqual([0, true]);
});

it("an NPC that heals even at 0 Health rises as its turn starts, unless it burns", async () => {
  const outcomes = [{ kind: "heal", amount: "5", rises: true }];
  await give(goblin, [{ when: "turnStart", tags: { none: ["self.burning"] }, outcomes }]);
  const { combat, next } = await fight();
  await api.damage(goblin, 15);
  await next(2);
  expect([health(goblin), value(goblin, "unconscious")]).toEqual([5, 0]);
  await api.damage(goblin, 5);
  await goblin.toggleStatusEffect("burning");
  expect(combat.combatant.isDefeated).toBe(true);
});
