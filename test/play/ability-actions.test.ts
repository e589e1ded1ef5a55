import { beforeEach, describe, expect, it } from "vitest";
import { effectData } from "../support/actors.ts";
import { pool, withDice } from "../support/cards.ts";
import { createCombat, startParty } from "../support/fight.ts";
import { give } from "../support/give.ts";

// Brenna strikes at TN 18 for +7, and has 30 Health and 3 Action Points. A goblin has 15 Health, and hits for +4.
let settle, tokens, brenna, tamsin, goblin, twin, api;
beforeEach(async () => {
  ({ settle, tokens, brenna, tamsin, goblin, twin } = await startParty());
  api = game.realmspire;
});

/** The giver's card, whose effect is called Knack. */
async function affect(bearer, key, { giver = goblin, duration = "", ...more } = {} as any) {
  const outcomes = [{ kind: "effect", key: `realmspire.${key}`, duration, unit: "minutes" }];
  const card = await api.useItem(await give(giver, [{ targets: "one", outcomes, ...more }]), { targets: bearer });
  return api.apply(card);
}

const learnSpell = (actor, ability) => {
  const system = { memorised: true, abilities: [{ id: "a", ...ability }] };
  return Item.create({ name: "Spark", type: "spell", system }, { parent: actor });
};
const SPARK = { targets: "one", action: "spell", outcomes: [{ kind: "damage", amount: "4" }] };
const miss = (attacker, options) => withDice([19], () => api.strike(attacker, options));

describe("an effect that forbids", () => {
  it("casting refuses a spell until its time is up, unless the user goes ahead anyway", async () => {
    const spark = await learnSpell(tamsin, SPARK);
    await affect(tamsin, "forbid.spell", { duration: "1" });
    await expect(api.useItem(spark, { targets: twin })).rejects.toThrow("Tamsin Reed cannot cast spells (Knack).");
    await api.apply(await api.useItem(spark, { targets: twin, anyway: true }));
    await game.time.advance(60);
    await settle();
    await api.apply(await api.useItem(spark, { targets: twin }));
    expect(pool(twin, "health")).toBe(15 - 4 - 4);
  });

  it.each(["strike", "action"])("a %s refuses a Strike until it is undone", async (deed) => {
    const card = await affect(brenna, `forbid.${deed}`);
    await expect(api.strike(brenna, { targets: twin })).rejects.toThrow("(Knack)");
    await api.undo(card);
    await api.apply(await withDice([10, 19, 2], () => api.strike(brenna, { targets: twin })));
    expect(pool(twin, "health")).toBe(15 - 2 - 7);
  });

  it("defending makes an NPC take the hit, which then stands in the way of its Undo", async () => {
    const card = await affect(twin, "forbid.defence");
    // The 2 would have been a good defence.
    await api.apply(await withDice([17, 2], () => api.strike(brenna, { targets: twin })));
    expect(pool(twin, "health")).toBe(15 - 2 - 7);
    await expect(api.undo(card)).rejects.toThrow();
  });

  it("reacting takes away what has to be paid for, and leaves what needs no choice", async () => {
    await give(twin, [
      { when: "whenHit", uses: { back: "rest.long" }, outcomes: [{ kind: "lessDamage", amount: "5" }] },
      { when: "whenHit", outcomes: [{ kind: "lessDamage", amount: "1" }] },
    ]);
    await affect(twin, "forbid.reaction");
    await api.apply(await withDice([10, 19, 2], () => api.strike(brenna, { targets: twin })));
    expect(pool(twin, "health")).toBe(15 - (2 + 7 - 1));
  });

  it("moving leaves no Speed, whatever is added to it", async () => {
    await ActiveEffect.create(effectData("Boots", "system.adjust.speed", "3"), { parent: brenna });
    await affect(brenna, "forbid.move");
    expect(brenna.system.creature.stats.speed).toBe(0);
  });

  it("healing refuses it, and an Undo of a blow before it does not let it through", async () => {
    const blow = await api.damage(twin, 3);
    await api.damage(twin, 6);
    const curse = await ActiveEffect.create(effectData("Rot", "realmspire.forbid.heal", ""), { parent: twin });
    const outcomes = [
      { kind: "heal", amount: "4", free: true },
      { kind: "damage", amount: "1" },
    ];
    await api.apply(await api.useItem(await give(goblin, [{ targets: "one", outcomes }]), { targets: twin }));
    await expect(api.heal(twin, 4)).rejects.toThrow("cannot be healed");
    await curse.delete();
    await api.undo(blow);
    expect(pool(twin, "health")).toBe(15 - 6 - 1);
  });

  it("attacking the giver refuses a Strike or a harmful spell at that token only", async () => {
    const spark = await learnSpell(brenna, SPARK);
    await affect(brenna, "forbid.giver");
    await expect(api.strike(brenna, { targets: goblin })).rejects.toThrow("cannot attack the giver");
    await expect(api.useItem(spark, { targets: goblin })).rejects.toThrow("cannot attack the giver");
    await api.apply(await api.useItem(spark, { targets: twin }));
    expect([pool(goblin, "health"), pool(twin, "health")]).toEqual([15, 11]);
  });

  it("attacking others holds for as long as the giver is up", async () => {
    const spark = await learnSpell(brenna, SPARK);
    await affect(brenna, "forbid.others");
    await expect(api.useItem(spark, { targets: twin })).rejects.toThrow("cannot attack anyone but the giver");
    await api.apply(await api.useItem(spark, { targets: goblin }));
    await api.damage(goblin, 11);
    await api.apply(await api.useItem(spark, { targets: twin }));
    expect([pool(goblin, "health"), pool(twin, "health")]).toEqual([0, 11]);
  });
});

describe("a free action", () => {
  beforeEach(async () => {
    await (await createCombat(tokens)).startCombat();
    await settle();
  });

  it("is a third Strike that takes no Action Point, once", async () => {
    for (const _ of [1, 2]) await miss(brenna, { targets: twin });
    const ends = [{ when: "beforeTest", all: ["strike"] }];
    const order = await affect(brenna, "free.strike", { giver: tamsin, ends });
    const free = await miss(brenna, { targets: twin });
    expect(pool(brenna, "actions")).toBe(3 - 2);
    await expect(api.strike(brenna, { targets: twin })).rejects.toThrow("limit of 2 attacks");
    await expect(api.undo(order)).rejects.toThrow();
    await api.undo(free);
    await miss(brenna, { targets: twin });
    expect(pool(brenna, "actions")).toBe(3 - 2);
  });

  it("is a defence or a spell that takes none", async () => {
    for (const deed of ["defence", "spell"])
      await ActiveEffect.create(effectData("Haste", `realmspire.free.${deed}`, ""), { parent: brenna });
    const card = await withDice([5], () => api.strike(goblin, { targets: brenna }));
    await withDice([4], () => api.answer(card, "dodge"));
    await api.useItem(await learnSpell(brenna, SPARK), { targets: twin });
    expect(pool(brenna, "actions")).toBe(3);
  });
});

it("an ability with a target gives its user both what harms and what helps, and a second use replaces both", async () => {
  const outcomes = [
    { kind: "effect", to: "self", key: "system.adjust.speed", value: "-2" },
    { kind: "effect", to: "self", key: "system.adjust.armor", value: "1" },
    { kind: "damage", amount: "1" },
  ];
  const charge = await give(brenna, [{ targets: "one", outcomes }]);
  for (const _ of [1, 2]) {
    await api.useItem(charge, { targets: goblin });
    expect([brenna.system.creature.stats.speed, brenna.system.protection.armor]).toEqual([8 - 2, 3 + 1]);
  }
});
