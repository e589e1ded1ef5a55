import type { NpcRule } from "../../npcs/npc-rule.ts";

/** All of this is our default. */
export const npcs: NpcRule = {
  ranks: 5,
  rankIs: "powerRank",
  tiers: { weak: -2, elite: 2 },
  roles: {
    brute: {
      icon: "systems/realmspire/icons/barbarian.svg",
      scores: [13, 12, 8, 8, 6, 8, 6, 4],
      growth: { strength: 1, endurance: 1.5, willpower: 0.5 },
      skills: { fightingStyle: 0, athletics: 0, intimidation: 1, dodge: 2 },
      gear: [
        { oneOf: ["battleaxe", "maul", "warhammer", "mace"] },
        { byRank: ["gambeson", "leather-armor", "chain-shirt", "scale-armor", "mail-hauberk"] },
      ],
    },
    skirmisher: {
      icon: "systems/realmspire/icons/cloak-dagger.svg",
      scores: [9, 8, 12, 10, 8, 8, 7, 6],
      growth: { agility: 1, endurance: 1, strength: 0.5, perception: 0.5 },
      skills: { fightingStyle: 0, dodge: 0, stealth: 0, acrobatics: 1 },
      gear: [
        { oneOf: ["shortsword", "sabre", "spear", "handaxe"] },
        { oneOf: ["throwing-knife"], quantity: 3 },
        { oneOf: ["leather-armor"], from: 2 },
        { oneOf: ["buckler"], from: 3 },
      ],
    },
    archer: {
      icon: "systems/realmspire/icons/bowman.svg",
      scores: [8, 8, 12, 12, 8, 8, 7, 5],
      growth: { agility: 1, perception: 1, endurance: 1 },
      skills: { fightingStyle: 0, observation: 0, dodge: 1, stealth: 1 },
      gear: [
        { byRank: ["shortbow", "shortbow", "longbow"] },
        { oneOf: ["arrow"], quantity: 20 },
        { oneOf: ["dagger", "handaxe", "club"] },
        { byRank: ["gambeson", "gambeson", "leather-armor"] },
      ],
    },
    caster: {
      icon: "systems/realmspire/icons/wizard-face.svg",
      scores: [6, 7, 9, 9, 13, 12, 9, 6],
      growth: { intellect: 1, willpower: 1, endurance: 1 },
      skills: { focus: 0, investigation: 0, dodge: 1, fightingStyle: 2 },
      gear: [
        { oneOf: ["quarterstaff", "dagger"] },
        { oneOf: ["warded-coat"], from: 3 },
        { oneOf: ["ember-dart", "rime-needle"] },
        { oneOf: ["knit-flesh"], from: 2 },
        { oneOf: ["thunder-lance", "creeping-dread"], from: 3 },
      ],
    },
    leader: {
      icon: "systems/realmspire/icons/crested-helmet.svg",
      scores: [11, 10, 9, 10, 10, 11, 12, 7],
      growth: { strength: 1, endurance: 1, charisma: 1, willpower: 0.5 },
      skills: { fightingStyle: 0, command: 0, persuasion: 1, observation: 1, focus: 2 },
      gear: [
        { oneOf: ["longsword", "mace", "sabre"] },
        { oneOf: ["round-shield"] },
        { byRank: ["leather-armor", "chain-shirt", "scale-armor", "mail-hauberk", "plate-armor"] },
        { oneOf: ["healing-potion"], from: 2 },
      ],
    },
    commoner: {
      icon: "systems/realmspire/icons/farmer.svg",
      peaceful: true,
      scores: [8, 8, 8, 8, 8, 8, 8, 6],
      growth: { intellect: 1, charisma: 1, perception: 0.5, endurance: 0.5 },
      skills: { persuasion: 0, nature: 0, observation: 1, athletics: 2 },
      gear: [{ oneOf: ["club", "dagger", "quarterstaff"] }, { oneOf: ["rations", "lantern", "shovel", "rope"] }],
    },
    beast: {
      icon: "systems/realmspire/icons/wolf-head.svg",
      scores: [11, 10, 12, 12, 2, 7, 4, 4],
      growth: { strength: 1.5, endurance: 1.5, agility: 0.5 },
      skills: { fightingStyle: 0, observation: 0, athletics: 1, dodge: 1, stealth: 1 },
      gear: [
        { natural: "bite", icon: "systems/realmspire/icons/fangs.svg", damage: ["1d6", "1d8", "1d10", "2d6", "2d8"] },
        { oneOf: ["keen-senses"] },
        { oneOf: ["takedown", "pack-hunter"] },
        { oneOf: ["thick-hide"], from: 3 },
        { oneOf: ["dreadful-presence", "last-fury"], from: 4 },
      ],
    },
  },
};
