import { beforeEach, describe, expect, it } from "vitest";
import { remote } from "../inventory/table.ts";
import { updateForDuration } from "../../src/compat/effect-duration.ts";
import { effectData } from "../support/actors.ts";
import { become, drawn, pool, withDice } from "../support/cards.ts";
import { createCombat, startParty } from "../support/fight.ts";
import { give } from "../support/give.ts";

// Brenna strikes at TN 18 for +7. A goblin has 15 Health and no armor, and defends itself at TN 14.
let world, settle, tokens, brenna, tamsin, goblin, twin, api;
beforeEach(async () => {
  ({ world, settle, tokens, brenna, tamsin, goblin, twin } = await startParty());
  api = game.realmspire;
});

const lastCard = () => game.messages.contents.at(-1);
const health = (actor) => pool(actor, "health");
const has = (actor, condition) => actor.system.creature.conditions.has(condition);
const cast = async (item, targets) => api.apply(await api.useItem(item, { targets }));
const aimed = (outcome, rest = {}) => [{ targets: "one", outcomes: [outcome], ...rest }];
const BLIND = aimed({ kind: "condition", condition: "blinded", duration: "2" });

async function fight(order) {
  const combat = await createCombat(order);
  await combat.startCombat().then(settle);
  return combat;
}

describe("Undo of effects that ended each other", () => {
  it("brings the first back after two more were undone", async () => {
    const flash = await give(tamsin, BLIND);
    const [, second, third] = [await cast(flash, goblin), await cast(flash, goblin), await cast(flash, goblin)];
    for (const card of [third, second]) await api.undo(card);
    expect(goblin.appliedEffects.filter(({ name }) => name === "Blinded")).toHaveLength(1);
  });

  it("does not bring back what a later cure would have ended", async () => {
    const flash = await give(tamsin, BLIND);
    await cast(flash, goblin);
    const second = await cast(flash, goblin);
    const cure = await cast(await give(tamsin, "cleanse"), goblin);
    await api.undo(second);
    expect(has(goblin, "blinded")).toBe(false);
    await api.undo(cure);
    expect(has(goblin, "blinded")).toBe(true);
  });

  it("does not bring back what would have run out since", async () => {
    const combat = await fight([tokens[1]]);
    await combat.createEmbeddedDocuments("Combatant", [
      { tokenId: tokens[2].id, actorId: tokens[2].actorId, sceneId: tokens[2].parent.id, initiative: 1 },
    ]);
    await cast(await give(tamsin, BLIND), goblin);
    const cure = await cast(await give(tamsin, "cleanse"), goblin);
    for (let turn = 0; turn < 4; turn++) await combat.nextTurn().then(settle);
    await api.undo(cure);
    expect(has(goblin, "blinded")).toBe(false);
  });

  it("brings a ward back with the Concentration that it rested on, though its caster has begun another", async () => {
    const ward = await give(tamsin, "ward");
    await cast(ward, goblin);
    const blow = await withDice([19], () => api.damage(tamsin, 14, { ignoreArmor: true }));
    await cast(ward, twin);
    await api.undo(blow);
    expect([goblin, twin].map(({ system }) => system.protection.armor)).toEqual([2, 2]);
  });

  it("brings a ward back that ended when a light blow struck its caster down", async () => {
    await cast(await give(tamsin, "ward"), goblin);
    await api.setPool(tamsin, "health", 1);
    const blow = await api.damage(tamsin, 1, { ignoreArmor: true });
    expect([has(tamsin, "concentrating"), goblin.system.protection.armor]).toEqual([false, 0]);
    await api.undo(blow);
    expect([has(tamsin, "concentrating"), goblin.system.protection.armor]).toEqual([true, 2]);
  });

  it("leaves no ended effect on the actor", async () => {
    const flash = await give(tamsin, BLIND);
    for (let count = 0; count < 8; count++) await cast(flash, goblin);
    expect(goblin.effects.size).toBe(1);
  });
});

describe("when Luck changes a result", () => {
  const SUCCESSES = { kind: "extraDamage", amount: "successes" };

  it("a paid ability counts only while the result that it asks for stands", async () => {
    const { id } = await give(brenna, [
      {
        when: "onHit",
        tags: { all: ["criticalWin"] },
        prices: [{ pool: "stamina" }],
        outcomes: [{ kind: "extraDamage", amount: "5" }],
      },
    ]);
    await give(goblin, [{ when: "afterTest", optional: true, outcomes: [{ kind: "reroll" }] }]);
    const card = await withDice([10, 19, 1], () => api.strike(brenna, { targets: goblin }));
    await api.spend(card, `${id}.a0`);
    await withDice([5], () => api.spend(card, `${goblin.items.getName("Knack").id}.a0`));
    await api.apply(card);
    expect(health(goblin)).toBe(15 - (1 + 7));
  });

  it.each([false, true])("extra damage follows the Successes (chosen: %s)", async (optional) => {
    const { id } = await give(brenna, [{ when: "onHit", optional, outcomes: [SUCCESSES] }]);
    const card = await withDice([3, 1, 1], () => api.strike(brenna, { targets: goblin }));
    if (optional) await api.spend(card, `${id}.a0`);
    await api.apply(await api.spend(card, "luckySuccess", { side: 0 }));
    expect(health(goblin)).toBe(15 - (1 + 7 + 5));
  });

  it("what a failure set off is taken back", async () => {
    const outcomes = [
      { kind: "condition", to: "self", condition: "prone" },
      { kind: "reminder", text: "You drop it" },
    ];
    await give(brenna, [{ when: "afterTest", tags: { all: ["failed"] }, outcomes }]);
    const card = await withDice([19], () => api.test(brenna, { skill: "athletics" }));
    expect([has(brenna, "prone"), (await drawn(card)).text]).toEqual([true, expect.stringContaining("You drop it")]);
    await withDice([3], () => api.spend(card, "reroll"));
    expect([has(brenna, "prone"), pool(brenna, "luck")]).toEqual([false, 3]);
    expect((await drawn(card)).text).not.toContain("You drop it");
  });

  it("an NPC rerolls before its failure sets anything off", async () => {
    await give(goblin, [
      {
        when: "afterTest",
        tags: { all: ["failed"] },
        outcomes: [{ kind: "condition", to: "self", condition: "prone" }],
      },
      { when: "afterTest", uses: { back: "rest.long" }, outcomes: [{ kind: "reroll" }] },
    ]);
    await withDice([19, 4], () => api.test(goblin, { skill: "dodge" }));
    expect(has(goblin, "prone")).toBe(false);
  });

  it("what the user gains follows the Successes", async () => {
    const outcome = { kind: "heal", to: "self", amount: "successes" };
    const drain = await give(tamsin, aimed(outcome, { test: { skill: "focus" } }));
    await api.setPool(tamsin, "health", 5);
    const card = await withDice([3], () => api.useItem(drain, { targets: goblin }));
    await api.spend(card, "luckySuccess");
    expect(health(tamsin)).toBe(5 + 5);
    await api.undo(card);
    expect(health(tamsin)).toBe(5);
  });
});

it("a test to resist and a turn's ability can read Successes", async () => {
  const resist = { skill: "dodge", modifier: "-successes" };
  const hex = await give(tamsin, [{ ...BLIND[0], test: { skill: "focus" }, resist }]);
  const card = await withDice([3, 19], () => api.useItem(hex, { targets: goblin }));
  expect(card.system.sides[1].test.modifiers.map(({ value }) => value)).toEqual([-3]);

  await give(tamsin, [
    { when: "turnStart", test: { skill: "focus" }, outcomes: [{ kind: "heal", amount: "successes" }] },
  ]);
  await api.setPool(tamsin, "health", 5);
  await withDice([3], () => fight([tokens[1]]));
  expect(health(tamsin)).toBe(5 + 3);
});

it("abilities also stop setting each other off through tests to resist", async () => {
  await give(goblin, [
    { when: "afterTest", tags: { all: ["resisting"] }, outcomes: [{ kind: "damage", amount: "1" }] },
  ]);
  await give(twin, [{ ...BLIND[0], when: "whenHit", resist: { skill: "dodge" } }]);
  await api.apply(await api.rollDamage(goblin, { formula: "1", targets: [twin] }));
  expect([health(twin), game.messages.size]).toEqual([13, 4]);
});

it.each([
  ["its user's own", "goblin", { outcomes: [{ kind: "damage", to: "self", amount: "1" }] }],
  ["an ally's", "twin", { whose: "ally", outcomes: [{ kind: "damage", amount: "1" }] }],
])("abilities stop setting each other off through a triggered test, with %s damage", async (_, holder, ability) => {
  await give(goblin, [{ when: "hurt", test: { skill: "focus" }, outcomes: [{ kind: "reminder", text: "Howls" }] }]);
  await give({ goblin, twin }[holder], [{ when: "afterTest", ...ability }]);
  await api.apply(await api.rollDamage(brenna, { formula: "1", targets: [goblin] }));
  // The test, the damage and the second test make three.
  expect(health(goblin)).toBe(15 - 1 - 1);
});

it("abilities stop setting each other off through tests to keep Concentrating", async () => {
  const outcomes = [
    { kind: "damage", to: "self", amount: "14", ignoreArmor: true },
    { kind: "effect", to: "self", duration: "3", concentration: true },
  ];
  await tamsin.createEmbeddedDocuments("ActiveEffect", [effectData("Tough", "system.adjust.health", 100)]);
  const before = health(tamsin);
  await give(tamsin, [{ when: "afterTest", outcomes }]);
  await withDice([3, 3, 3, 3], () => api.test(tamsin, { skill: "focus" }));
  expect(health(tamsin)).toBe(before - 3 * 14);
});

describe("a mark that makes its bearer immune", () => {
  const IMMUNE = { kind: "mark", spares: true, duration: "5" };
  const hit = async (attacker, formula = "1") =>
    api.apply(await api.rollDamage(attacker, { formula, targets: [goblin] }));

  it("stops what is part of a hit, and keeps its card from being undone", async () => {
    await give(brenna, [{ when: "onHit", outcomes: [{ kind: "extraDamage", amount: "3" }, IMMUNE] }]);
    await goblin.createEmbeddedDocuments("ActiveEffect", [effectData("Tough", "system.adjust.health", 100)]);
    const before = health(goblin);
    const strike = async () => api.apply(await withDice([3, 19, 1], () => api.strike(brenna, { targets: goblin })));
    const first = await strike();
    await strike();
    expect(health(goblin)).toBe(before - (8 + 3) - 8);
    await expect(api.undo(first)).rejects.toThrow();
  });

  it.each(["target", "self"])("stops what lessens a hit (on the %s)", async (to) => {
    await give(goblin, [
      {
        when: "whenHit",
        outcomes: [
          { kind: "lessDamage", amount: "2" },
          { ...IMMUNE, to },
        ],
      },
    ]);
    await hit(twin, "3");
    await hit(twin, "3");
    expect(health(goblin)).toBe(15 - 1 - 3);
  });

  it("costs an NPC no use", async () => {
    const outcomes = [{ kind: "damage", amount: "1", ignoreArmor: true }, IMMUNE];
    await give(goblin, [{ when: "hurt", uses: { max: "2", back: "rest.long" }, outcomes }]);
    const before = health(brenna);
    for (const attacker of [twin, twin, brenna]) await hit(attacker);
    expect([health(twin), health(brenna)]).toEqual([14, before - 1]);
  });

  it.each([
    [true, 13],
    [false, 11],
  ])("is still its item's once that is identified, like any mark (immune: %s)", async (spares, left) => {
    const outcomes = [
      { kind: "damage", amount: "2" },
      { ...IMMUNE, spares },
    ];
    const system = { identified: false, abilities: [{ id: "a", targets: "one", outcomes }] };
    const horn = await Item.create({ name: "Horn", type: "gear", system }, { parent: tamsin });
    await cast(horn, goblin);
    await api.identify(horn);
    const second = await api.useItem(horn, { targets: goblin });
    if (!spares) await api.apply(second);
    expect([
      second.system.rows[0].isSpared ?? false,
      health(goblin),
      goblin.effects.filter(({ name }) => name !== "Bloodied").length,
    ]).toEqual([spares, left, 1]);
  });
});

it("a mark that spared its bearer from a triggered ability keeps its card from being undone", async () => {
  const outcomes = [
    { kind: "damage", amount: "2" },
    { kind: "mark", spares: true, duration: "5" },
  ];
  await give(goblin, [{ when: "whenHit", outcomes }]);
  const hit = async () => api.apply(await api.rollDamage(twin, { formula: "1", targets: [goblin] }));
  const [first, second] = [await hit(), await hit()];
  expect(health(twin)).toBe(15 - 2);
  await expect(api.undo(first)).rejects.toThrow();
  for (const card of [second, first]) await api.undo(card);
  expect([health(twin), health(goblin)]).toEqual([15, 15]);
});

it("a use is not given back past a plain test that would have spent it", async () => {
  await give(goblin, [
    { when: "beforeTest", uses: { max: "1", back: "rest.long" }, outcomes: [{ kind: "modifier", value: "2" }] },
  ]);
  const first = await withDice([19], () => api.test(goblin, { skill: "dodge" }));
  await withDice([19], () => api.test(goblin, { skill: "focus" }));
  await expect(api.undo(first)).rejects.toThrow("Focus");
});

it("unarmed dice leave a weapon's alone, also in an ability that was paid for", async () => {
  const outcomes = [
    { kind: "unarmedDice", amount: "1" },
    { kind: "extraDamage", amount: "1" },
  ];
  const knack = await give(brenna, [{ when: "onHit", prices: [{ pool: "stamina", amount: 1 }], outcomes }]);
  const card = await withDice([10, 19, 2], () => api.strike(brenna, { targets: [goblin] }));
  await api.spend(card, `${knack.id}.a0`);
  await api.apply(card);
  expect(health(goblin)).toBe(15 - (2 + 7) - 1);
});

it("the last hit of a chain still meets what lessens it", async () => {
  const thorns = { when: "whenHit", outcomes: [{ kind: "damage", amount: "2" }] };
  await give(goblin, [thorns, { when: "whenHit", outcomes: [{ kind: "lessDamage", amount: "1" }] }]);
  await give(twin, [thorns]);
  await api.apply(await api.rollDamage(goblin, { formula: "1", targets: [twin] }));
  expect(health(goblin)).toBe(15 - 2);
});

it("a player's own ability changes an NPC only when its GM applies it", async () => {
  await give(brenna, [{ when: "beforeTest", outcomes: [{ kind: "damage", amount: "9" }] }]);
  const asked = { attackers: [{ actor: brenna.uuid, weapon: null }], targets: [goblin.uuid], visibility: "public" };
  expect(await withDice([19], () => remote(world, "player1")("strike", asked))).toBe("done");
  expect(health(goblin)).toBe(15);
  await api.apply(lastCard());
  expect(health(goblin)).toBe(6);
});

it("a spell whose effect was written during a combat still gives it rounds later", async () => {
  const combat = await fight([tokens[1], tokens[0]]);
  const haste = await give(tamsin, "cleanse");
  const lasts = updateForDuration({ count: 1, units: "rounds" });
  const swift = { ...effectData("Swift", "system.adjust.speed", 3), ...lasts, transfer: true };
  await haste.createEmbeddedDocuments("ActiveEffect", [swift]);
  for (let turn = 0; turn < 4; turn++) await combat.nextTurn().then(settle);
  await api.useItem(haste);
  expect(tamsin.appliedEffects.map(({ name }) => name)).toContain("Swift");
});

it("one who is their own target has what it does to both", async () => {
  const outcomes = [
    { kind: "effect", duration: "3" },
    { kind: "condition", to: "self", condition: "slowed", duration: "3" },
  ];
  const shell = await give(tamsin, [{ targets: "one", test: { skill: "focus" }, outcomes }]);
  await api.apply(await withDice([3], () => api.useItem(shell)));
  expect(tamsin.appliedEffects.map(({ name }) => name)).toEqual(expect.arrayContaining(["Slowed", "Knack"]));
});

it.each([{ kind: "heal" }, { kind: "pool", pool: "health" }])(
  "healing when hit also works at full Health ($kind)",
  async (outcome) => {
    await give(goblin, [{ when: "whenHit", outcomes: [{ ...outcome, to: "self", amount: "2" }] }]);
    await api.apply(await api.rollDamage(brenna, { formula: "5", targets: [goblin] }));
    expect(health(goblin)).toBe(15 - 5 + 2);
  },
);

it("heavy damage that an ability does to its user tests their Concentration", async () => {
  await tamsin.toggleStatusEffect("concentrating", { active: true });
  const pact = await give(tamsin, aimed({ kind: "damage", to: "self", amount: "14", ignoreArmor: true }));
  const card = await withDice([19], () => api.useItem(pact));
  expect(has(tamsin, "concentrating")).toBe(false);
  await api.undo(card);
  expect(has(tamsin, "concentrating")).toBe(true);
});

describe("a cheaper ability", () => {
  const GEM = { usesUpItem: true, carried: true, outcomes: [{ kind: "discount", ability: "powerStrike" }] };
  const gem = (ability, quantity) =>
    Item.create(
      { name: "Gem", type: "gear", system: { quantity, abilities: [{ id: "a0", ...ability }] } },
      { parent: brenna },
    );

  it("uses up the item that makes it so", async () => {
    const item = await gem({ ...GEM, when: "onHit" }, 2);
    const card = await withDice([10, 5, 1], () => api.strike(brenna, { targets: goblin }));
    await api.spend(card, `powerStrike+${item.id}.a0`);
    expect([item.system.quantity, pool(brenna, "stamina")]).toEqual([1, 6]);
  });

  it("can be a spell, while the uses last", async () => {
    const bolt = await give(tamsin, "bolt");
    const { id } = await give(tamsin, [{ uses: { back: "rest.long" }, outcomes: [{ kind: "discount", amount: "2" }] }]);
    const options = { targets: goblin, points: 4, discount: `${id}.a0` };
    await api.useItem(bolt, options);
    expect(pool(tamsin, "mana")).toBe(25 - 2);
    await expect(api.useItem(bolt, options)).rejects.toThrow("cannot use");
  });

  it("can be one of the game's own uses", async () => {
    const item = await gem({ usesUpItem: true, outcomes: [{ kind: "discount", ability: "march" }] }, 1);
    const card = await api.use(brenna, "march", { discount: `${item.id}.a0` });
    expect([item.system.quantity, pool(brenna, "stamina")]).toEqual([0, 6]);
    await api.undo(card);
    expect(item.system.quantity).toBe(1);
  });

  it("and the last of an item cannot pay for two", async () => {
    const dose = { when: "beforeTest", usesUpItem: true, carried: true, outcomes: [{ kind: "modifier" }] };
    const item = await gem(dose, 1);
    await item.update({ system: { abilities: ["a0", "a1"].map((id) => ({ id, ...dose })) } });
    const abilities = { [`${item.id}.a0`]: true, [`${item.id}.a1`]: true };
    await expect(api.test(brenna, { skill: "athletics", abilities })).rejects.toThrow("no Gem at hand");
  });
});

describe("secrets", () => {
  const shownTo = async (user, card) => {
    await become(user, world);
    return (await game.messages.get(card.id).renderHTML()).outerHTML + game.messages.get(card.id).content;
  };

  it("an NPC's passive ability is not named on the card that it sets off", async () => {
    const weapon = await give(goblin, "poisonedBlade");
    await weapon.update({ system: { abilities: [{ ...weapon.system._source.abilities[0], name: "Nightshade" }] } });
    const strike = await withDice([5], () => api.strike(goblin, { weapon, targets: brenna }));
    await api.apply(await api.answer(strike, "none"));
    const card = await api.answer(lastCard(), "endurance");
    expect((await drawn(card)).text).toContain("Nightshade");
    expect(await shownTo("player1", card)).not.toContain("Nightshade");
  });

  it("a hit does not tell what an NPC gained by it, or is immune to", async () => {
    await give(goblin, [{ name: "Stoneskin", when: "whenHit", outcomes: [{ kind: "effect", to: "self" }] }]);
    const card = await api.apply(await api.rollDamage(brenna, { formula: "1", targets: [goblin] }));
    expect((await drawn(card)).text).toContain("Stoneskin gained");
    expect(await shownTo("player1", card)).not.toContain("Stoneskin");
  });

  it("plain damage shows its arithmetic only to those who may observe the NPC", async () => {
    await give(goblin, "troll");
    const card = await api.damage(goblin, 3, { type: "fire" });
    expect((await drawn(card)).text).toContain("Doubled (Troll) +3");
    expect(await shownTo("player1", card)).not.toContain("Troll");
  });

  it("an effect from a hidden token does not name its spell", async () => {
    await tokens[2].update({ hidden: true });
    const card = await cast(await give(goblin, aimed({ kind: "effect", value: "-1" }, { name: "Gloom" })), brenna);
    expect(brenna.effects.map(({ name }) => name)).toEqual(["An effect"]);
    expect(await shownTo("player1", card)).not.toContain("Gloom");
  });

  it("what a GM chooses for a hidden combatant's turn is not posted to all", async () => {
    const { id } = await give(goblin, [{ when: "turnEnd", optional: true, outcomes: [{ kind: "effect" }] }]);
    const combat = await fight([tokens[2], tokens[0]]);
    await combat.turns[0].update({ hidden: true });
    await combat.nextTurn().then(settle);
    await api.spend(lastCard(), `${id}.a0`);
    expect(lastCard().whisper).toEqual(game.users.filter(({ isGM }) => isGM).map((user) => user.id));
  });
});
