import type { NpcRule } from "../../npcs/npc-rule.ts";
import { plainRoles } from "../plain-npcs.ts";

/** All of this is our default. */
export const npcs: NpcRule = {
  ranks: 5,
  rankIs: "threat",
  tiers: { weak: -2, elite: 2 },
  roles: plainRoles(
    {
      brute: {
        scores: [14, 13, 9, 8, 9, 8],
        growth: { strength: 1.5, constitution: 1 },
        skills: { athletics: 0, perception: 2 },
        entered: { health: [14, 5] },
      },
      skirmisher: {
        scores: [12, 10, 14, 10, 10, 9],
        growth: { dexterity: 1, strength: 1, constitution: 0.5 },
        skills: { acrobatics: 0, stealth: 0, deception: 1 },
        entered: { health: [10, 3] },
      },
      archer: {
        scores: [9, 10, 14, 10, 12, 9],
        growth: { dexterity: 1.5, wisdom: 1 },
        skills: { perception: 0, stealth: 1 },
        entered: { health: [9, 3] },
      },
      leader: {
        scores: [13, 12, 10, 11, 11, 14],
        growth: { strength: 1, charisma: 1, wisdom: 0.5 },
        skills: { persuasion: 0, insight: 0, athletics: 1 },
        entered: { health: [13, 4] },
      },
      commoner: {
        scores: [10, 10, 10, 10, 10, 10],
        growth: { intellect: 1, charisma: 1 },
        skills: { persuasion: 0, lore: 1, insight: 1 },
        entered: { health: [6, 1] },
      },
      beast: {
        scores: [13, 12, 13, 2, 12, 5],
        growth: { strength: 1.5, constitution: 1.5 },
        skills: { perception: 0, athletics: 1, stealth: 1 },
        entered: { health: [11, 5] },
      },
    },
    ["1d4", "1d6", "1d8", "1d10", "2d6"],
  ),
};
