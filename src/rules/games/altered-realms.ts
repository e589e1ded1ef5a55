import { rollOver } from "../tests/mechanics/roll-over.ts";
import { mapValues } from "../records.ts";
import type { Ruleset, SpendRule } from "./ruleset.ts";
import { attributes, PLAIN, PLAIN_COMBAT, skills } from "./plain.ts";
import { CONCENTRATING } from "./plain-conditions.ts";
import { npcs } from "./altered-realms/npcs.ts";

const ABBREVIATIONS = {
  strength: "STR",
  constitution: "CON",
  dexterity: "DEX",
  intellect: "INT",
  wisdom: "WIS",
  charisma: "CHA",
};

/** Each pool, and the attribute that feeds it. */
const FED_BY = {
  might: "strength",
  stamina: "constitution",
  focus: "dexterity",
  brainstorms: "intellect",
  willpower: "wisdom",
  panache: "charisma",
} as const;

function advantage(pool: keyof typeof FED_BY, on: string = FED_BY[pool]): SpendRule {
  return { kind: "modifier", value: "boon", instead: 2, on: [on], skillsOnly: true, beforeOnly: true, pool, cost: 1 };
}

const rerolls = Object.entries(FED_BY).map(([pool, attribute]): [string, SpendRule] => [
  `${pool}Reroll`,
  { kind: "reroll", on: [attribute], skillsOnly: true, pool, cost: 1 },
]);

export const alteredRealms: Ruleset = {
  ...PLAIN,
  id: "alteredRealms",
  mechanic: rollOver,
  check: { count: 1, faces: 20, edgeDice: 1 },

  attributes: attributes(ABBREVIATIONS),
  scores: { initial: 10, min: 0, max: 99, bonus: "floor((min(score, 30) - 10) / 2)", forbidsAt: 0 },

  pools: {
    health: { formula: "10", least: 1, entered: true, standing: "default" },
    ...mapValues(FED_BY, (attribute) => ({ formula: ABBREVIATIONS[attribute], standing: "ruling" as const })),
  },
  stats: { speed: { formula: "6", unit: "m", entered: true, standing: "default" } },

  skills: skills({
    strength: "athletics",
    dexterity: "acrobatics stealth",
    intellect: "investigation lore",
    wisdom: "insight perception",
    charisma: "deception persuasion",
  }),
  training: [0, 2, 4, 6],
  difficulties: [10, 12, 14, 16, 18, 20, 22, 26],
  conditions: { ...PLAIN.conditions, concentrating: CONCENTRATING },
  combat: {
    ...PLAIN_COMBAT,
    attackSkill: "strength",
    rangedSkill: "dexterity",
    concentration: { condition: "concentrating", skill: "constitution", dc: "10" },
    automation: { ...PLAIN_COMBAT.automation, concentration: true },
  },
  usualSpellPool: "brainstorms",

  spends: {
    strain: advantage("might", "athletics"),
    hyperFocus: advantage("focus"),
    brainstorm: advantage("brainstorms"),
    powerOfWill: advantage("willpower"),
    theatrics: advantage("panache"),
    ...Object.fromEntries(rerolls),
  },
  uses: { rush: { pool: "stamina", cost: { min: 1, max: 1 }, distance: 2, icon: "person-running" } },
  rests: {
    rest: { health: "CON + 1", ...mapValues(FED_BY, () => "1") },
    sleep: { health: "2 * (CON + 1)", ...mapValues(FED_BY, () => "2") },
  },
  hourly: ["rest", "sleep"],
  initiative: { dice: "1d20", bonus: "DEX", ties: ["Dexterity"] },

  creation: {
    standing: "rule",
    scores: { min: 0, max: 99 },
    pointBuy: { allowed: true, xp: 32 },
    rolling: { allowed: true, count: 4, faces: 6, keep: 3, rerollUpTo: 50 },
    skills: 0,
    money: 0,
    kits: {},
  },
  advancement: { prices: { attribute: { formula: "max(1, nextBonus)", standing: "default" } }, notForSale: [] },
  npcs,
  standings: {
    ...PLAIN.standings,
    ...Object.fromEntries(rerolls.map(([key]) => [`spends.${key}`, "ruling" as const])),
    check: "ruling",
    "check.edgeDice": "default",
    "scores.bonus": "default",
    skills: "default",
    "skills.athletics": "rule",
    training: "default",
    difficulties: "site",
    "rests.rest.health": "site",
    "rests.sleep.health": "site",
    initiative: "default",
    "creation.scores": "default",
    "creation.skills": "default",
  },
};
