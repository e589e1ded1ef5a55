import type { NpcRule } from "../../npcs/npc-rule.ts";
import { plainRoles } from "../plain-npcs.ts";

/** All of this is our default. */
export const npcs: NpcRule = {
  ranks: 5,
  rankIs: "level",
  tiers: { weak: -1, elite: 1 },
  roles: plainRoles(
    {
      brute: {
        scores: [0, 3, 0, 1, -1, 0],
        growth: { body: 0.75, dexterity: 0.5 },
        skills: { unbalancedWeapons: 0, polearms: 0, blades: 0, athletics: 0, intimidation: 1 },
        entered: { health: [30, 10], recoveries: [1, 0.5] },
        trained: ["bodyDefence", "foresightDefence"],
      },
      skirmisher: {
        scores: [2, 0, 0, 2, 0, 1],
        growth: { agility: 0.75, dexterity: 0.75 },
        skills: { blades: 0, stealth: 0, acrobatics: 1 },
        entered: { health: [20, 7], recoveries: [1, 0.5] },
        trained: ["agilityDefence", "dexterityDefence"],
      },
      archer: {
        scores: [1, 0, 0, 3, 0, 2],
        growth: { dexterity: 0.75, foresight: 0.5 },
        skills: { bows: 0, perception: 0, stealth: 1, blades: 1 },
        entered: { health: [18, 6], recoveries: [1, 0.5] },
        trained: ["dexterityDefence", "foresightDefence"],
      },
      leader: {
        scores: [0, 1, 3, 2, 1, 1],
        growth: { charisma: 0.75, dexterity: 0.5, body: 0.5 },
        skills: { blades: 0, diplomacy: 0, insight: 1, intimidation: 1 },
        entered: { health: [28, 9], recoveries: [1, 0.5] },
        trained: ["bodyDefence", "charismaDefence"],
      },
      commoner: {
        scores: [0, 0, 1, 0, 1, 0],
        growth: { charisma: 0.5, education: 0.5 },
        skills: { crafting: 0, society: 0, diplomacy: 1 },
        entered: { health: [10, 3], recoveries: [1, 0.5] },
      },
      beast: {
        scores: [2, 2, -1, 2, -1, 2],
        growth: { body: 0.75, dexterity: 0.75 },
        skills: { unarmedCombat: 0, perception: 0, athletics: 1, stealth: 1 },
        entered: { health: [24, 10], recoveries: [1, 0.5] },
        trained: ["agilityDefence", "bodyDefence"],
      },
    },
    ["1d10", "2d6", "2d8", "2d10", "3d8"],
  ),
};
