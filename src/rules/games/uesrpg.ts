import { percentile } from "../tests/mechanics/percentile.ts";
import type { Ruleset } from "./ruleset.ts";
import { attributes, PLAIN, PLAIN_COMBAT, skills } from "./plain.ts";
import { npcs } from "./uesrpg/npcs.ts";

const PHYSICAL = ["strength", "endurance", "agility"];

export const uesrpg: Ruleset = {
  ...PLAIN,
  id: "uesrpg",
  mechanic: percentile,

  attributes: attributes({
    strength: "SB",
    endurance: "EB",
    agility: "AB",
    intelligence: "IB",
    willpower: "WB",
    perception: "PcB",
    personality: "PsB",
    luck: "LB",
  }),
  scores: { initial: 40, min: 0, max: 999, bonus: "floor(score / 10)" },
  sizes: { keys: ["puny", "tiny", "small", "standard", "large", "huge", "enormous"], initial: "standard" },
  fortune: { faces: 100, npc: { lucky: [1, 2, 3], unlucky: [98, 99, 100] } },

  pools: {
    health: { formula: "ceil(Endurance / 2)", standing: "site" },
    stamina: { formula: "EB", standing: "rule" },
    magicka: { formula: "Intelligence", standing: "rule" },
    luck: { formula: "LB", refills: "gameSession", standing: "rule" },
    actions: { formula: "3", refills: "round", standing: "rule" },
  },
  stats: {
    speed: { formula: "SB + 2 * AB", unit: "m", standing: "rule" },
    initiative: { formula: "AB + IB + PcB", standing: "rule" },
    woundThreshold: { formula: "EB + SB + WB", standing: "rule" },
    capacity: { formula: "4 * SB + 2 * EB", standing: "rule" },
    linguistics: { formula: "min(IB - 2, 4)", standing: "rule" },
    luckyNumbers: { formula: "LB", standing: "rule" },
    unluckyNumbers: { formula: "5 - LB", standing: "rule" },
  },

  skills: skills({
    "strength agility": "acrobatics combatStyle",
    "strength endurance": "athletics",
    "strength intelligence personality": "command",
    "strength personality": "persuade",
    agility: "evade ride",
    "agility perception": "stealth",
    "agility intelligence": "subterfuge",
    intelligence: "alchemy enchant lore necromancy",
    "intelligence personality": "commerce deceive",
    "intelligence perception": "investigate logic navigate survival",
    perception: "observe",
    willpower: "alteration conjuration destruction illusion mysticism restoration",
  }),
  npcSkills: {
    ...skills({
      willpower: "magic",
      intelligence: "knowledge",
      personality: "social",
      [PHYSICAL.join(" ")]: "physical",
    }),
    morale: { attributes: ["willpower"], replaces: "luck" },
  },
  training: [-20, 0, 10, 20, 30, 40, 50],
  difficulties: [40, 30, 20, 10, 0, -10, -20, -30, -40],

  conditions: {
    wounded: { icon: "systems/realmspire/icons/bleeding-wound.svg", standing: "site", tests: [{ value: -20 }] },
    ...PLAIN.conditions,
  },
  fatigue: {
    pool: "stamina",
    levels: [
      ...[-10, -20, -30].map((value) => ({ tests: [{ value }] })),
      ...["unconscious", "dead"].map((condition) => ({ tests: [{ value: -30 }], implies: [condition] })),
    ],
  },
  load: {
    levels: [
      { above: 1, tests: [{ value: -10, on: PHYSICAL }], numbers: { speed: { add: -1 }, stamina: { add: -1 } } },
      { above: 2, tests: [{ value: -20, on: PHYSICAL }], numbers: { speed: { halve: "down" }, stamina: { add: -3 } } },
      { above: 3, tests: [{ value: -40, on: PHYSICAL }], numbers: { speed: { set: 0 }, stamina: { add: -5 } } },
    ],
    factors: { wornSuit: 0.5, carriedSuit: 1, wornPack: 1, packed: 0.5 },
  },
  harm: { ...PLAIN.harm, wound: "wounded" },
  combat: {
    ...PLAIN_COMBAT,
    attackSkill: "combatStyle",
    actions: { pool: "actions", costs: { strike: 1, spell: 1 } },
    automation: { ...PLAIN_COMBAT.automation, actionPoints: true },
  },
  magic: { pool: "magicka" },

  spends: {
    exertion: {
      kind: "modifier",
      value: 20,
      on: ["strength", "endurance"],
      except: ["combatStyle"],
      beforeOnly: true,
      pool: "stamina",
      cost: 1,
    },
    reroll: { kind: "reroll", notCritical: true, pool: "luck", cost: 1 },
    degree: { kind: "successes", amount: 1, pool: "luck", cost: 1 },
    burnDegree: { kind: "successes", amount: 1, pool: "luck", burn: "luck", cost: 1 },
    burnReroll: { kind: "reroll", notCritical: true, pool: "luck", burn: "luck", cost: 3 },
    burnCritical: { kind: "pardon", pool: "luck", burn: "luck", cost: 5 },
  },
  uses: {
    regainAction: { pool: "stamina", cost: { min: 1, max: 1 }, restores: { actions: 1 }, icon: "bolt" },
    changeStory: { pool: "luck", cost: { min: 1, max: 1 }, needsRuling: true, icon: "clover" },
    ignoreWound: { pool: "luck", burn: "luck", cost: { min: 10, max: 10 }, removes: "wounded", icon: "bandage" },
  },
  rests: {
    short: { stamina: "1", magicka: "magicka / 10" },
    long: { stamina: "EB", health: "EB", magicka: "magicka" },
  },
  time: { ...PLAIN.time, rests: { short: 1, long: 8 } },
  initiative: { dice: "1d6", bonus: "initiative", ties: ["initiative"] },

  creation: {
    standing: "default",
    scores: { min: 0, max: 100 },
    skills: 0,
    languages: "linguistics",
    money: 0,
    kits: {},
  },
  advancement: {
    prices: {
      attribute: { formula: "30 * bonus", standing: "site" },
      skill: { formula: "800", steps: [100, 200, 300, 400, 500, 800], standing: "site" },
    },
    notForSale: ["luck"],
  },
  npcs,
  standings: {
    ...PLAIN.standings,
    ...Object.fromEntries(
      "scores sizes fortune skills training difficulties fatigue load harm.wound spends uses rests initiative advancement"
        .split(" ")
        .map((path) => [path, "site" as const]),
    ),
    "advancement.notForSale": "site",
    "fatigue.levels.3.tests": "ruling",
    "fatigue.levels.4.tests": "ruling",
    "load.levels.0.tests": "ruling",
    "load.levels.1.tests": "ruling",
    "load.levels.2.tests": "ruling",
    "scores.initial": "default",
    "initiative.ties": "default",
  },
};
