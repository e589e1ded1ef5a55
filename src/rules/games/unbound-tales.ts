import { rollOver } from "../tests/mechanics/roll-over.ts";
import type { NumberRule, Ruleset } from "./ruleset.ts";
import { attributes, PLAIN, PLAIN_COMBAT, skills } from "./plain.ts";
import { CONCENTRATING, USUAL_CONDITIONS } from "./plain-conditions.ts";
import { npcs } from "./unbound-tales/npcs.ts";

const ATTRIBUTES = attributes({
  agility: "AGI",
  body: "BOD",
  charisma: "CHA",
  dexterity: "DEX",
  education: "EDU",
  foresight: "FOR",
});

const DEFENCES = Object.fromEntries(
  Object.entries(ATTRIBUTES).map(([key, { name }]): [string, NumberRule] => [
    `${key}Defence`,
    { formula: `10 + ${name}`, trained: "level", standing: "rule" },
  ]),
);

export const unboundTales: Ruleset = {
  ...PLAIN,
  id: "unboundTales",
  mechanic: rollOver,
  check: { count: 2, faces: 10, edgeDice: 1 },

  attributes: ATTRIBUTES,
  scores: { initial: 0, min: -1, max: 6, bonus: "score" },
  levels: { min: 1, max: 5 },
  sizes: { keys: ["small", "medium"], initial: "medium" },

  pools: {
    health: { formula: "45", least: 1, entered: true, setBy: "class", addedBy: "ancestry", standing: "site" },
    injury: { formula: "999", counter: true, standing: "default" },
    recoveries: { formula: "5", entered: true, setBy: "class", standing: "site" },
  },
  stats: {
    speed: { formula: "6", unit: "m", entered: true, setBy: "ancestry", standing: "site" },
    lift: { formula: "athletics + 10 - 5 * small", unit: "kg", standing: "rule" },
    ...DEFENCES,
  },

  skills: skills({
    agility: "acrobatics stealth",
    body: "athletics bluntWeapons polearms unarmedCombat unbalancedWeapons",
    charisma: "deception diplomacy insight intimidation performance",
    dexterity: "blades bows thrownWeapons sleightOfHand",
    education: "arcana crafting history investigation lore religion society",
    foresight: "medicine perception survival nature",
  }),
  training: [0, 1, 2, 3, 4, 5, 6],
  difficulties: [9, 12, 15, 18, 21],

  conditions: {
    ...USUAL_CONDITIONS,
    incapacitated: { icon: "systems/realmspire/icons/half-dead.svg", standing: "site", disables: true },
    stable: { icon: "systems/realmspire/icons/meditation.svg", standing: "ruling" },
    concentrating: { ...CONCENTRATING, icon: "systems/realmspire/icons/brain.svg" },
    dead: PLAIN.conditions.dead,
  },
  harm: {
    overflow: { pool: "injury", penalty: -1 },
    healing: { pool: "recoveries", cost: 1 },
    saves: {
      endure: { attribute: "body", dc: "10 + injury", condition: "incapacitated", when: "turn" },
      survive: { attribute: "body", dc: "injury", condition: "dead", spares: "stable", when: "combatEnd" },
    },
  },
  combat: {
    ...PLAIN_COMBAT,
    attackSkill: "blades",
    rangedSkill: "bows",
    unarmedSkill: "unarmedCombat",
    weaponSkills: {
      bluntWeapons: ["club", "mace", "quarterstaff"],
      polearms: ["spear", "halberd", "pike"],
      unbalancedWeapons: ["battleaxe", "greataxe", "handaxe", "maul", "warhammer"],
      thrownWeapons: ["throwing-knife", "javelin", "sling"],
    },
    against: Object.keys(DEFENCES),
    missDamage: 1,
    concentration: { condition: "concentrating", skill: "body", dc: "12" },
    automation: { saves: true, concentration: true },
  },
  rests: { long: { health: "health", recoveries: "recoveries" } },
  time: { ...PLAIN.time, rests: { long: 8 } },
  moves: {
    step: { formula: "1", repeats: true, standing: "site" },
    walk: { formula: "speed", standing: "default" },
    charge: { formula: "speed", standing: "default" },
    run: { formula: "2 * speed", standing: "site" },
    sprint: { formula: "3 * speed", standing: "default" },
  },
  initiative: { dice: "1d12", bonus: "0", ties: [], bySide: true },

  creation: { standing: "site", scores: { min: -1, max: 6 }, skills: 0, trained: 2, classes: true, money: 0, kits: {} },
  advancement: {
    prices: {},
    notForSale: [],
    improvements: {
      price: { formula: "4 + level", standing: "rule" },
      kinds: {
        attributes: {
          raises: { kind: "attribute", count: 2 },
          gains: { body: { health: "4 + level", recoveries: "1" } },
        },
        classFeature: {},
        generalFeature: {},
        physicalTraining: {
          options: ["stamina", "recovery"],
          gains: { stamina: { health: "10 + Body" }, recovery: { health: "5 + Body", recoveries: "1" } },
        },
        skillTraining: { raises: { kind: "skill", count: 1 } },
      },
    },
  },
  npcs,
  standings: {
    ...PLAIN.standings,
    check: "site",
    scores: "site",
    skills: "site",
    training: "default",
    difficulties: "default",
    harm: "site",
    "harm.healing": "rule",
    rests: "default",
    initiative: "site",
    "initiative.ties": "default",
    "creation.skills": "default",
    "creation.trained": "rule",
    "advancement.improvements.kinds": "site",
  },
};
