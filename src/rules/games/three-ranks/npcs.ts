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
        scores: [3, 3, 3, 1, 1, 1, 0, 0, 1, 2, 0, 1],
        growth: { strength: 0.5, endurance: 0.25, vitality: 0.25 },
        skills: {},
      },
      skirmisher: {
        scores: [2, 1, 1, 3, 2, 3, 0, 1, 2, 1, 0, 0],
        growth: { strength: 0.5, agility: 0.25, reflexes: 0.25 },
        skills: {},
      },
      archer: {
        scores: [1, 1, 1, 2, 3, 2, 1, 1, 3, 1, 0, 0],
        growth: { dexterity: 0.5, perception: 0.25, reflexes: 0.25 },
        skills: {},
      },
      leader: {
        scores: [2, 2, 2, 1, 1, 1, 1, 1, 1, 2, 1, 3],
        growth: { strength: 0.5, presence: 0.25, resolve: 0.25 },
        skills: {},
      },
      commoner: {
        scores: [1, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1, 1],
        growth: { knowledge: 0.5, empathy: 0.5 },
        skills: {},
      },
      beast: {
        scores: [3, 2, 2, 2, 0, 3, -3, -3, 3, 1, 0, 0],
        growth: { strength: 0.5, vitality: 0.5 },
        skills: {},
      },
    },
    ["1d6", "1d8", "1d10", "2d6", "2d8"],
  ),
};
