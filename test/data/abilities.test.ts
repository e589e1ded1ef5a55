import { beforeEach, describe, expect, it } from "vitest";
import { effectModifiersOf } from "../../src/rules/creature/effect-modifiers.ts";
import { combatBonus } from "../../src/rules/creature/protection.ts";
import { readWorld } from "../storage/saved-worlds.ts";
import { createCharacter, effectData } from "../support/actors.ts";
import { EXAMPLES } from "../support/example-abilities.ts";
import { createWorld, generation, startWorld } from "../support/world.ts";

let abilitiesOf, storedAbilities, sentenceOf, abilityWords;
beforeEach(async () => {
  await startWorld();
  ({ abilitiesOf } = await import("../../src/data/actor/actor-abilities.ts"));
  ({ storedAbilities } = await import("../../src/data/item/item-abilities.ts"));
  ({ sentenceOf } = await import("../../src/rules/abilities/sentence.ts"));
  ({ abilityWords } = await import("../../src/apps/abilities/words.ts"));
});

const example = (key, more = {}) => {
  const { name, type, system, changes } = EXAMPLES[key];
  return { name, type, system: { ...system, ...more }, effects: changes.map((change) => effectData(name, ...change)) };
};
const namesOf = (actor) => abilitiesOf(actor).flatMap(({ item }) => item?.name ?? []);
const withEffects = (...changes) =>
  createCharacter({ effects: changes.map((change) => effectData("Charm", ...change)) });

it("gathers what is worn, and what is only carried if using it takes it in hand", async () => {
  const items = [example("ring", { carry: "carried" }), example("potion"), example("frostArrows")];
  const actor = await createCharacter({ items });
  expect(namesOf(actor)).toEqual(["Potion of Strength", "Frost Arrow"]);
  const [ring, potion, arrows] = actor.items.contents;
  await ring.update({ system: { carry: "equipped", usesSpent: { a0: 2 } } });
  await potion.update({ "system.quantity": 0 });
  await arrows.update({ "system.carry": "left" });
  expect(abilitiesOf(actor).filter(({ item }) => item)).toMatchObject([
    { key: `${ring.id}.a0`, item: { usesSpent: 2 } },
  ]);
});

it("follows an edit, and keeps an ability that it cannot read", async () => {
  const actor = await createCharacter({ items: [example("finisher")] });
  const [perk] = actor.items.contents;
  expect(abilitiesOf(actor).at(-1).ability.when).toBe("onHit");
  const abilities = [
    { id: "later", outcomes: [{ kind: "teleport" }] },
    { id: "b", when: "turnEnd" },
  ];
  await perk.update({ system: { abilities } });
  expect(abilitiesOf(actor).flatMap(({ item, ability }) => (item ? ability.when : []))).toEqual(["turnEnd"]);
  expect(perk.toObject().system.abilities).toEqual(abilities);
});

it("keeps a spell's and a potion's effects for their use, and applies a perk's", async () => {
  const effects = [effectData("Hard skin", "system.adjust.armor", 2)];
  const actor = await createCharacter({
    items: [
      { ...example("ward"), effects },
      { ...example("potion", { carry: "equipped" }), effects },
    ],
  });
  expect(actor.system.protection.armor).toBe(0);
  expect(abilitiesOf(actor).flatMap(({ item }) => item?.givesEffects ?? [])).toEqual([true, true]);
  await actor.createEmbeddedDocuments("Item", [{ ...example("troll"), effects }]);
  expect(actor.system.protection.armor).toBe(2);
  expect(abilitiesOf(actor).at(-1).item.givesEffects).toBe(false);
});

describe("effects", () => {
  it("reach armor, Block, and damage dealt and taken", async () => {
    const { system } = await withEffects(
      ["system.adjust.armor", "END - 2"],
      ["system.adjust.block", 1],
      ["system.adjust.damage", -2],
      ["realmspire.damageTaken.fire", "Double"],
      ["realmspire.damageTaken.all", "-WLP"],
      ["realmspire.damageTaken.cold", "lots"],
    );
    expect([combatBonus(system.creature, "block"), combatBonus(system.creature, "damage")]).toEqual([1, -2]);
    expect(system.protection).toEqual({
      armor: 3,
      wards: false,
      guards: [
        { of: "fire", value: "double", label: "Charm" },
        { of: "all", value: -5, label: "Charm" },
      ],
    });
  });

  it("take formulas, which read the numbers before any formula", async () => {
    const actor = await withEffects(
      ["system.attributes.strength.score", 2],
      ["system.attributes.strength.score", "STR"],
      ["system.adjust.health", "health"],
      ["system.attributes.agility.score", "2 +"],
      ["realmspire.test.dodge", "STR"],
    );
    const { attributes, pools, creature } = actor.system;
    expect([attributes.strength.score, pools.health.max, attributes.agility.score]).toEqual([18, 50, 10]);
    expect(effectModifiersOf(creature)).toMatchObject([{ value: 9, on: ["dodge"] }]);
    await actor.effects.contents[1].update({ disabled: true });
    expect(actor.system.attributes.strength.score).toBe(12);
  });
});

describe("a format 1 item", () => {
  const blank = {
    kind: "none",
    formula: "",
    ignoreArmor: false,
    magic: false,
    skill: "",
    resist: "",
    resistModifier: 0,
    against: "",
    free: false,
  };
  const create = (type, system, use) =>
    Item.create({ name: "Old", type, system: { ...system, use: { ...blank, ...use } } });
  const words = async () => abilityWords((await import("../../src/rules/games/realmspire.ts")).realmspire);

  it.each([
    [
      "spell",
      { cost: 4 },
      { kind: "damage", formula: "D8", magic: true, skill: "focus", resist: "dodge" },
      [
        "When used on any number of targets, for 4 Mana and an action, if you pass Focus, sparing those who pass Dodge: deal 1d8 magic physical damage to each target.",
      ],
    ],
    [
      "spell",
      { cost: 0 },
      { formula: "1d6" },
      ["When used on any number of targets, for an action: what happens is up to the table."],
    ],
    [
      "gear",
      { consumable: true },
      { kind: "heal", formula: "2d4 + 2", resist: "dodge" },
      ["When used on one target, for one of this item: restore 2d4 + 2 Health to the target."],
    ],
    [
      "gear",
      { consumable: false },
      { kind: "damage", formula: "2d4", ignoreArmor: true, resist: "dodge", resistModifier: -5 },
      [
        "When used on any number of targets, sparing those who pass Dodge at −5: deal 2d4 physical damage to each target (ignoring armor).",
      ],
    ],
    ["gear", { consumable: false }, {}, []],
  ])("%s %j %j does what it did", async (type, system, use, sentences) => {
    const speech = await words();
    expect(storedAbilities(await create(type, system, use)).map((each) => sentenceOf(each, speech))).toEqual(sentences);
  });

  it("has its ability when a saved world is opened", async () => {
    await startWorld({ world: createWorld({ snapshot: readWorld(1, generation) }) });
    const spells = game.actors.contents.flatMap((actor) => actor.items.filter(({ type }) => type === "spell"));
    expect(spells.length).toBeGreaterThan(0);
    for (const { system } of spells) expect(system.abilities).toMatchObject([{ id: "use", action: "spell" }]);
  });

  it("keeps its abilities through updates, and does not regain one that was deleted", async () => {
    const spell = await create("spell", { cost: 4 }, { kind: "heal", formula: "1d4" });
    const { abilities } = spell.toObject().system;
    for (const system of [{}, { cost: 9 }, { use: { formula: "2d4" } }, { memorised: false }])
      await spell.update({ system });
    expect(spell.toObject().system.abilities).toEqual(abilities);
    await spell.update({ "system.abilities": [] });
    expect((await Item.create(spell.toObject())).system.abilities).toEqual([]);
  });
});

it("the fields of format 1 do not exist, and a format 2 item that stores them keeps its abilities", async () => {
  const abilities = [{ id: "a", prices: [{ pool: "mana", amount: 2 }] }];
  const old = { format: 2, abilities, cost: 4, consumable: true, use: { kind: "heal", formula: "1d4" } };
  for (const type of ["spell", "gear"]) {
    const { system } = (await Item.create({ name: "Old", type, system: old })).toObject();
    expect([system.abilities, system.cost, system.consumable, system.use]).toEqual([abilities, ...Array(3)]);
  }
});

it("words a condition that rules an ability out", async () => {
  const actor = await createCharacter();
  const { ability } = abilitiesOf(actor)[0];
  const words = abilityWords(actor.system.creature.ruleset, actor);
  expect(sentenceOf({ ...ability, tags: { all: [], any: [], none: ["self.burning"] } }, words)).toContain(
    ", but not if you are Burning",
  );
});

it.each([
  [{ outcomes: [{ kind: "condition", condition: "cover" }] }, "When used: gain Cover."],
  [
    { targets: "one", ends: [{ until: "again" }], outcomes: [{ kind: "damage" }] },
    "When used on one target: deal 1d6 physical damage to the target.",
  ],
  [
    { targets: "one", ends: [{ until: "again" }], outcomes: [{ kind: "mark" }, { kind: "damage" }] },
    "When used on one target: mark the target and deal 1d6 physical damage to the target. What it gives lasts until you use this again.",
  ],
  [
    { targets: "one", ends: [{ until: "unpaid", pool: "stamina", amount: 0 }], outcomes: [{ kind: "mark" }] },
    "When used on one target: mark the target, until you stop keeping it up.",
  ],
  [
    { when: "beforeTest", outcomes: [{ kind: "modifier", value: "-foesInReach" }] },
    "Before a test: get −N. N is the number of foes in reach.",
  ],
  [
    { when: "onHit", outcomes: [{ kind: "heal", to: "self", amount: "min(dealt, 2 * END)" }] },
    "On a hit: regain N Health. N is the lower of the damage dealt and 2 × your END.",
  ],
  [
    { when: "onHit", tags: { all: ["other.cover", "strike", "self.prone", "ranged"], none: ["armored", "shield"] } },
    "On a hit, if the target has Cover, it is a ranged Strike, and you are Prone, but not if you wear armor or you hold a shield: what happens is up to the table.",
  ],
  ...[
    ["-STR - 1", "by STR + 1."],
    ["-2 * STR - 1", "by N. N is 2 × your STR + 1."],
    ["-(STR + 2)", "by N. N is (your STR + 2)."],
  ].map(([value, amount]) => [
    { outcomes: [{ kind: "effect", key: "realmspire.damageTaken.all", value }] },
    `When used: lower the damage that you take ${amount}`,
  ]),
  [{ outcomes: [{ kind: "endCondition" }] }, "When used: remove a condition from yourself."],
  [{ outcomes: [{ kind: "item" }] }, "When used: gain an item."],
  ...[
    { outcomes: [{ kind: "push", way: "swap" }] },
    { outcomes: [{ kind: "push", way: "teleport" }] },
    { outcomes: [{ kind: "effect", key: "realmspire.forbid.giver" }] },
    { outcomes: [{ kind: "heal", if: { on: "die", die: 4, from: 5, through: 6 } }] },
  ].map((source) => [source, "When used: what happens is up to the table."]),
  [
    {
      when: "onHit",
      outcomes: [
        { kind: "push", to: "self" },
        { kind: "item", way: "drop" },
        { kind: "heal", to: "self" },
      ],
    },
    "On a hit: knock away the target's weapon and regain 1d6 Health.",
  ],
  [
    {
      when: "whenHit",
      prices: [{ pool: "luck", amount: 0, upTo: 1 }],
      outcomes: [{ kind: "lessDamage", how: "half", each: true }],
    },
    "When you are hit, for up to 1 Luck Point: take half damage.",
  ],
  [
    { when: "afterTest", outcomes: [{ kind: "successes", how: "atLeast", amount: "stealthRank" }] },
    "After a test: raise a pass to at least N Successes. N is your rank in Stealth.",
  ],
  [
    {
      targets: "several",
      mostTargets: "3",
      ends: [{ until: "passed", tries: "action", skill: "strength" }],
      outcomes: [{ kind: "mark" }],
    },
    "When used on up to 3 targets: mark each target, until they spend an action and pass Strength.",
  ],
  [
    { when: "inflicted", tags: { all: ["gained.prone"] }, outcomes: [{ kind: "damage" }] },
    "When you give someone the Prone condition: deal 1d6 physical damage to the target.",
  ],
  [
    { area: {}, zone: { acts: "onEnd", waits: true }, outcomes: [{ kind: "damage" }] },
    "When used on everyone in a 3 m radius around a point: deal 1d6 physical damage to each target. The area stays. This happens to nobody at first, but later to whoever ends a turn there.",
  ],
])("words %j as English", async (source, sentence) => {
  const { newAbility } = await import("../../src/rules/abilities/ability.ts");
  const { realmspire } = await import("../../src/rules/games/realmspire.ts");
  expect(sentenceOf(newAbility({ id: "a", ...source }), abilityWords(realmspire))).toBe(sentence);
});

it.each(["uesrpg", "threeRanks"])("speaks of attacks, and not of Strikes, in %s", async (id) => {
  const { newAbility } = await import("../../src/rules/abilities/ability.ts");
  const { GAMES } = await import("../../src/rules/games/index.ts");
  const outcomes = ["forbid", "free"].map((group) => ({ kind: "effect", key: `realmspire.${group}.strike` }));
  const ends = [{ until: "event", when: "missed" }];
  for (const whose of ["own", "ally"]) {
    const ability = newAbility({ id: "a", when: "missed", whose, ends, outcomes });
    expect(sentenceOf(ability, abilityWords(GAMES[id]))).not.toContain("Strike");
  }
});

it("words every ability", async () => {
  const actor = await createCharacter({
    items: Object.keys(EXAMPLES)
      .filter((key) => key !== "maneuver")
      .map((key) => example(key)),
  });
  const words = abilityWords(actor.system.creature.ruleset, actor);
  // The actions that everyone has, and the abilities of conditions, have tests of their own.
  const worded = abilitiesOf(actor).filter(({ item, key }) => item ?? !key.includes("."));
  expect(worded.map((held) => sentenceOf(held.ability, words, held))).toEqual([
    "After a test, for 1 Luck Point: reroll it if it failed.",
    "After a test, for 1 Luck Point each time: add 2 Successes to a pass.",
    "Before or after a test of Strength, Endurance, or Agility, but not if the test uses Fighting Style, for 1 Stamina: get +5.",
    "When used, for 1 Stamina: regain 1 Action Point.",
    "When used, for 1 to 3 Stamina: what happens is up to the table.",
    "When used, for 1 to 99 Luck Points: what happens is up to the table.",
    "On a hit, if it is a melee Strike, for 1 Stamina: add 1d6 damage.",
    "As your turn starts, if you are Burning: take 1d4 fire damage (ignoring armor).",
    "On a hit with this item: add 1d6 fire damage.",
    "On a hit with this item, if it is a Critical Win: make the target Burning.",
    "When used on one target, for 4 Mana and an action: give the target +2 to Armor Rating for 3 rounds while you stay Concentrating.",
    "On a hit with this item, unless the target passes Endurance at −5: make the target Slowed for 2 rounds.",
    "As your turn starts: regain 5 Health.",
    "When used on any number of targets, once until it recharges (5+ on a d6), for an action, with only half damage for those who pass Dodge: deal 3d6 poison damage to each target.",
    "When used on one target, for one of this item: give the target +4 to Strength score for 10 minutes.",
    "On a hit, if it is in melee: take 2 Stamina from the target.",
    "After a test of Stealth, 3 times per Long Rest: reroll it if it failed.",
    "On a hit, if the target is Bloodied or Prone: add 1d6 damage.",
    "Before a test, if it is a Strike and you are Enraged: get Boon.",
    "Before a test, if it is a defence and you are Enraged: get −2.",
    "When you are hit, once each round, for 1 Stamina: take 1d6 less damage.",
    "When used on one target, for 3 Mana and an action: remove Blinded and Paralyzed from the target.",
    "When used on one target, for 2 to 6 Mana and an action: deal 1d6 magic physical damage to the target per 2 Mana.",
    "On a hit with this item: add 1d4 cold damage.",
    "Before a test of Perception, if it is dark: get Aptitude.",
    "Before a test, if it is a ranged Strike, for 1 Stamina: get +PER.",
    "After a test, if the defence is Parry and you hold two weapons, for 1 Stamina: reroll it if it failed.",
    "When you are hit, if it is blocked, for 1 Stamina: take no physical damage and take half magic damage.",
    "On a hit, if you sprinted 5 m in a straight line: pay 1 less for Power Strike.",
    "On a hit, if it is unarmed: roll 1d6 for unarmed damage.",
  ]);
});

it("has a label for every field and choice of every kind of outcome, in every game", async () => {
  const { GAMES } = await import("../../src/rules/games/index.ts");
  const { newAbility } = await import("../../src/rules/abilities/ability.ts");
  const { KINDS } = await import("../../src/rules/abilities/outcomes/index.ts");
  const { fieldLabel, formOf, kindLabel, optionsOf } = await import("../../src/rules/abilities/form.ts");
  const labels = Object.values(GAMES).flatMap((ruleset) => {
    const words = abilityWords(ruleset);
    return Object.values(KINDS).flatMap(({ kind, at: [when], fields }) => {
      const parts = { targets: "one", prices: [{ upTo: 3 }], uses: { back: "recharge" }, test: {}, resist: {} };
      const ability = newAbility({ id: "a", when, ...parts, outcomes: [{ kind, duration: "1" }] });
      return [
        kindLabel(kind, words),
        sentenceOf(ability, words),
        ...Object.keys(fields).map((name) => fieldLabel({ name }, words)),
        ...formOf(ability, ruleset).flatMap((field) => [
          fieldLabel(field, words),
          ...optionsOf(field, words).map(({ label }) => label),
        ]),
      ];
    });
  });
  expect([...new Set(labels)].filter((label) => /REALMSPIRE|[{}]|undefined/.test(label))).toEqual([]);
});
