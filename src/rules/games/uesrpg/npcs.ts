import type { NpcRule } from "../../npcs/npc-rule.ts";
import { plainRoles } from "../plain-npcs.ts";

/** All of this is our default. */
export const npcs: NpcRule = {
  ranks: 5,
  rankIs: "threat",
  spread: 3,
  tiers: { weak: -10, elite: 10 },
  roles: plainRoles(
    {
      brute: {
        scores: [45, 45, 30, 25, 30, 30, 25, 25],
        growth: { strength: 5, endurance: 6, willpower: 2 },
        skills: { combatStyle: 0, athletics: 0, evade: 2 },
      },
      skirmisher: {
        scores: [35, 32, 45, 32, 30, 38, 30, 30],
        growth: { agility: 5, endurance: 4, perception: 2 },
        skills: { combatStyle: 0, evade: 0, stealth: 0, acrobatics: 1 },
      },
      archer: {
        scores: [32, 32, 42, 32, 30, 45, 28, 30],
        growth: { agility: 5, perception: 5, endurance: 3 },
        skills: { combatStyle: 0, observe: 0, evade: 1, stealth: 1 },
      },
      leader: {
        scores: [40, 40, 35, 38, 40, 35, 45, 35],
        growth: { strength: 4, endurance: 4, personality: 5, willpower: 3 },
        skills: { combatStyle: 0, command: 0, persuade: 1, observe: 1 },
      },
      commoner: {
        scores: [30, 30, 30, 30, 30, 30, 30, 30],
        growth: { intelligence: 4, personality: 4, endurance: 2 },
        skills: { commerce: 0, persuade: 0, observe: 1, combatStyle: 2 },
      },
      beast: {
        scores: [40, 36, 42, 10, 25, 45, 10, 20],
        growth: { strength: 6, endurance: 7, agility: 2 },
        skills: { combatStyle: 0, observe: 0, athletics: 1, evade: 1, stealth: 1 },
      },
    },
    ["1d6", "1d8", "1d10", "1d12", "2d8"],
  ),
};
