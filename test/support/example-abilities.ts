// Items that show what abilities can do. They are our examples, and no game's rules.

const item = (name, type, abilities, { changes = [], ...system } = {}) => ({
  name,
  type,
  system: { ...system, abilities: abilities.map((ability, index) => ({ id: `a${index}`, ...ability })) },
  /** Keys and values, for `effectData`. */
  changes,
});
const stamina = [{ pool: "stamina" }];
const spell = (amount, upTo = 0) => ({ action: "spell", targets: "one", prices: [{ pool: "magic", amount, upTo }] });
const worn = { carry: "equipped" };

export const EXAMPLES = {
  flamingSword: item(
    "Flaming Sword",
    "weapon",
    [
      { when: "onHit", tags: { all: ["item"] }, outcomes: [{ kind: "extraDamage", amount: "1d6", type: "fire" }] },
      {
        when: "onHit",
        tags: { all: ["item", "criticalWin"] },
        outcomes: [{ kind: "condition", condition: "burning" }],
      },
    ],
    worn,
  ),
  ward: item("Ward", "spell", [
    {
      ...spell(4),
      outcomes: [{ kind: "effect", key: "system.adjust.armor", value: "2", duration: "3", concentration: true }],
    },
  ]),
  poisonedBlade: item(
    "Poisoned Blade",
    "weapon",
    [
      {
        when: "onHit",
        tags: { all: ["item"] },
        resist: { skill: "endurance", modifier: "-5" },
        outcomes: [{ kind: "condition", condition: "slowed", duration: "2" }],
      },
    ],
    worn,
  ),
  troll: item(
    "Troll",
    "perk",
    [
      { name: "Regeneration", when: "turnStart", outcomes: [{ kind: "heal", amount: "5" }] },
      {
        name: "Breath",
        targets: "several",
        action: "action",
        uses: { back: "recharge", rechargeOn: 5 },
        resist: { skill: "dodge", half: true },
        outcomes: [{ kind: "damage", amount: "3d6", type: "poison" }],
      },
    ],
    { changes: [["realmspire.damageTaken.fire", "double"]] },
  ),
  potion: item("Potion of Strength", "gear", [
    {
      targets: "one",
      usesUpItem: true,
      outcomes: [
        { kind: "effect", key: "system.attributes.strength.score", value: "4", duration: "10", unit: "minutes" },
      ],
    },
  ]),
  wraith: item(
    "Draining Touch",
    "perk",
    [
      {
        when: "onHit",
        tags: { all: ["melee"] },
        outcomes: [{ kind: "pool", way: "lose", pool: "stamina", amount: "2" }],
      },
    ],
    { changes: [["realmspire.damageTaken.poison", "immune"]] },
  ),
  ring: item(
    "Ring of Shadows",
    "gear",
    [
      {
        when: "afterTest",
        tags: { all: ["test.stealth"] },
        uses: { max: "3", back: "rest.long" },
        outcomes: [{ kind: "reroll" }],
      },
    ],
    worn,
  ),
  finisher: item("Finisher", "perk", [
    {
      when: "onHit",
      tags: { any: ["other.bloodied", "other.prone"] },
      outcomes: [{ kind: "extraDamage", amount: "1d6" }],
    },
  ]),
  fury: item("Fury", "perk", [
    { when: "beforeTest", tags: { all: ["strike", "self.enraged"] }, outcomes: [{ kind: "modifier", value: "boon" }] },
    { when: "beforeTest", tags: { all: ["defence", "self.enraged"] }, outcomes: [{ kind: "modifier", value: "-2" }] },
  ]),
  shield: item(
    "Stout Shield",
    "armor",
    [{ when: "whenHit", prices: stamina, uses: { back: "round" }, outcomes: [{ kind: "lessDamage", amount: "1d6" }] }],
    { ...worn, kind: "shield" },
  ),
  cleanse: item("Cleanse", "spell", [
    { ...spell(3), outcomes: [{ kind: "endCondition", conditions: ["blinded", "paralyzed"] }] },
  ]),
  bolt: item("Growing Bolt", "spell", [
    { ...spell(2, 6), outcomes: [{ kind: "damage", amount: "1d6", magic: true, each: true }] },
  ]),
  frostArrows: item(
    "Frost Arrow",
    "gear",
    [{ when: "onHit", tags: { all: ["item"] }, outcomes: [{ kind: "extraDamage", amount: "1d4", type: "cold" }] }],
    { identifier: "arrow", quantity: 10 },
  ),
  /** For Altered Realms. */
  maneuver: item("Driving Blow", "perk", [
    {
      when: "onHit",
      prices: [{ pool: "might" }, { pool: "focus" }],
      outcomes: [{ kind: "extraDamage", amount: "1d8" }],
    },
  ]),
  /** For Three Ranks. */
  nightEyes: item("Night Eyes", "perk", [
    {
      when: "beforeTest",
      tags: { all: ["test.perception"] },
      provided: "it is dark",
      outcomes: [{ kind: "modifier", value: "aptitude" }],
    },
  ]),

  // The perks that ask the most of the model.
  aimedShot: item("Aimed Shot", "perk", [
    {
      when: "beforeTest",
      tags: { all: ["strike", "ranged"] },
      prices: stamina,
      outcomes: [{ kind: "modifier", value: "PER" }],
    },
  ]),
  twinParry: item("Twin Parry", "perk", [
    {
      when: "afterTest",
      tags: { all: ["defence.parry", "twoWeapons"] },
      prices: stamina,
      outcomes: [{ kind: "reroll" }],
    },
  ]),
  perfectBlock: item("Perfect Block", "perk", [
    {
      when: "whenHit",
      tags: { all: ["blocked"] },
      prices: stamina,
      outcomes: [
        { kind: "lessDamage", how: "immune", of: "physical" },
        { kind: "lessDamage", how: "half", of: "magic" },
      ],
    },
  ]),
  charge: item("Charge", "perk", [
    {
      when: "onHit",
      provided: "you sprinted 5 m in a straight line",
      outcomes: [{ kind: "discount", ability: "powerStrike" }],
    },
  ]),
  martialArts: item("Martial Arts", "perk", [
    { when: "onHit", tags: { all: ["unarmed"] }, outcomes: [{ kind: "unarmedDice", amount: "1d6" }] },
  ]),
};

/** The `system` of a spell with one ability. */
export const spellOf = (cost, ability = {}) => ({
  abilities: [{ id: "use", ...spell(cost), targets: "several", ...ability }],
});
/** The `system` of a piece of gear that heals one drinker. */
export const salveOf = (amount) => ({
  abilities: [{ id: "use", targets: "one", usesUpItem: true, outcomes: [{ kind: "heal", amount }] }],
});
