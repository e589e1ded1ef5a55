import { rollOver } from "../tests/mechanics/roll-over.ts";
import type { Ruleset } from "./ruleset.ts";
import { attributes, PLAIN, PLAIN_COMBAT } from "./plain.ts";
import { CONCENTRATING } from "./plain-conditions.ts";
import { npcs } from "./three-ranks/npcs.ts";

export const threeRanks: Ruleset = {
  ...PLAIN,
  id: "threeRanks",
  mechanic: rollOver,
  check: { count: 1, faces: 20, edgeDice: 1, aptitude: "level", saves: true },

  groups: {
    ...attributes({ body: "BOD", mind: "MND" }),
    ...attributes({ power: "POW", finesse: "FIN" }, "body"),
    ...attributes({ reason: "REA", spirit: "SPI" }, "mind"),
  },
  attributes: {
    ...attributes({ strength: "STR", endurance: "END", vitality: "VIT" }, "power"),
    ...attributes({ agility: "AGI", dexterity: "DEX", reflexes: "REF" }, "finesse"),
    ...attributes({ knowledge: "KNO", logic: "LOG", perception: "PER" }, "reason"),
    ...attributes({ resolve: "RES", empathy: "EMP", presence: "PRE" }, "spirit"),
  },
  scores: { initial: 0, min: -9, max: 99, bonus: "score" },
  levels: { min: 1, max: 99 },

  pools: { health: { formula: "10 + Body", least: 1, standing: "default" } },
  stats: { speed: { formula: "6", unit: "m", standing: "default" } },

  difficulties: [10, 15, 20, 25, 30],
  conditions: { ...PLAIN.conditions, concentrating: CONCENTRATING },
  combat: {
    ...PLAIN_COMBAT,
    attackSkill: "strength",
    rangedSkill: "dexterity",
    concentration: { condition: "concentrating", skill: "resolve", dc: "10" },
    automation: { ...PLAIN_COMBAT.automation, concentration: true },
  },
  initiative: { dice: "1d20", bonus: "Reflexes", ties: ["Reflexes"] },

  creation: { standing: "rule", points: 20, scores: { min: 0, max: 3 }, skills: 0, money: 0, kits: {} },
  advancement: { prices: { attribute: { formula: "1", standing: "rule" } }, earned: "level - 1", notForSale: [] },
  npcs,
  standings: {
    ...PLAIN.standings,
    "check.edgeDice": "default",
    "check.aptitude": "ruling",
    groups: "default",
    attributes: "default",
    "scores.initial": "ruling",
    "creation.scores.min": "ruling",
    levels: "default",
    training: "default",
    "creation.skills": "default",
    difficulties: "default",
    initiative: "default",
  },
};
