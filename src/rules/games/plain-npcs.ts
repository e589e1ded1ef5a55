import type { NpcRule, RoleRule } from "../npcs/npc-rule.ts";

type Role = "brute" | "skirmisher" | "archer" | "leader" | "commoner" | "beast";

/** The usual roles, from a game's figures for each and its dice for a beast's bite at each rank. */
export function plainRoles(
  figures: Readonly<Record<Role, Omit<RoleRule, "icon" | "gear">>>,
  bite: readonly string[],
): NpcRule["roles"] {
  return {
    brute: {
      ...figures.brute,
      icon: "systems/realmspire/icons/barbarian.svg",
      gear: [
        { oneOf: ["battleaxe", "greatsword", "halberd"] },
        { byRank: ["leather-armor", "leather-armor", "chain-shirt"] },
      ],
    },
    skirmisher: {
      ...figures.skirmisher,
      icon: "systems/realmspire/icons/cloak-dagger.svg",
      gear: [
        { oneOf: ["shortsword", "dagger"] },
        { oneOf: ["leather-armor"], from: 2 },
        { oneOf: ["caltrops"], from: 3 },
      ],
    },
    archer: {
      ...figures.archer,
      icon: "systems/realmspire/icons/bowman.svg",
      gear: [
        { oneOf: ["shortbow"] },
        { oneOf: ["arrow"], quantity: 20 },
        { oneOf: ["dagger", "handaxe", "club"] },
        { oneOf: ["leather-armor"], from: 2 },
      ],
    },
    leader: {
      ...figures.leader,
      icon: "systems/realmspire/icons/crested-helmet.svg",
      gear: [
        { oneOf: ["longsword", "shortsword"] },
        { byRank: ["leather-armor", "chain-shirt", "chain-shirt", "plate-armor"] },
        { oneOf: ["healing-potion"], from: 2 },
      ],
    },
    commoner: {
      ...figures.commoner,
      icon: "systems/realmspire/icons/farmer.svg",
      peaceful: true,
      gear: [{ oneOf: ["club", "dagger", "quarterstaff"] }, { oneOf: ["rations", "lantern", "rope"] }],
    },
    beast: {
      ...figures.beast,
      icon: "systems/realmspire/icons/wolf-head.svg",
      gear: [
        { natural: "bite", icon: "systems/realmspire/icons/fangs.svg", damage: bite },
        { oneOf: ["tough-hide"], from: 2 },
      ],
    },
  };
}
