import type { CombatRule } from "../combat/combat.ts";
import { DAMAGE_TYPES } from "../combat/hit.ts";
import { mapValues } from "../records.ts";
import { USUAL_CONDITIONS } from "./plain-conditions.ts";
import type { AttributeRule, Ruleset, SkillRule } from "./ruleset.ts";

/** What a game has where its own rules say nothing. */
export const PLAIN = {
  skills: {},
  training: [0],
  conditions: {
    ...USUAL_CONDITIONS,
    unconscious: { icon: "systems/realmspire/icons/knocked-out-stars.svg", standing: "default" },
    dead: { icon: "systems/realmspire/icons/death-skull.svg", standing: "default" },
  },
  load: { levels: [], factors: { wornSuit: 1, carriedSuit: 1, wornPack: 1, packed: 1 } },
  armor: {},
  armorStopsMagic: true,
  harm: { down: "unconscious" },
  damageTypes: DAMAGE_TYPES,
  spends: {},
  onePoolPerRoll: false,
  burns: {},
  uses: {},
  commonActions: [],
  rests: {},
  time: { round: 6, rests: {} },
  realms: [],
  standings: {
    time: "default",
    load: "default",
    harm: "default",
    damageTypes: "default",
    combat: "default",
    commonActions: "default",
    npcs: "default",
    "creation.money": "default",
    onePoolPerRoll: "default",
    "advancement.notForSale": "default",
  },
} as const satisfies Partial<Ruleset>;

/** A weapon rolls its test and its damage, and nobody rolls against it. */
export const PLAIN_COMBAT = {
  unarmedDice: "1d4",
  damageBonus: { melee: "0", ranged: "0" },
  defences: {},
  automation: { defeat: true, sharedInitiative: true, saves: true },
} as const satisfies Partial<CombatRule>;

/** Attributes from their abbreviations. In formulas, each is named by its key with a capital. */
export function attributes(abbreviations: Record<string, string>, group?: string): Record<string, AttributeRule> {
  return mapValues(abbreviations, (abbreviation, key) => ({
    name: key.charAt(0).toUpperCase() + key.slice(1),
    abbreviation,
    ...(group && { group }),
  }));
}

/** Skills from lists of their keys, each under its governing attributes. */
export function skills(lists: Record<string, string>): Record<string, SkillRule> {
  return Object.fromEntries(
    Object.entries(lists).flatMap(([governing, keys]) =>
      keys.split(" ").map((key) => [key, { attributes: governing.split(" ") }]),
    ),
  );
}
