import type { ConditionRule } from "./ruleset.ts";

/** What any table needs to mark on a token. All are ours, and only Slowed changes a number. */
export const USUAL_CONDITIONS = {
  blinded: { icon: "systems/realmspire/icons/blindfold.svg", standing: "default" },
  burning: { icon: "systems/realmspire/icons/flame.svg", standing: "default" },
  charmed: { icon: "systems/realmspire/icons/charm.svg", standing: "default" },
  frightened: { icon: "systems/realmspire/icons/terror.svg", standing: "default" },
  invisible: { icon: "systems/realmspire/icons/invisible.svg", standing: "default" },
  paralyzed: { icon: "systems/realmspire/icons/frozen-body.svg", standing: "default" },
  prone: { icon: "systems/realmspire/icons/falling.svg", standing: "default", endsWithCombat: true },
  restrained: { icon: "systems/realmspire/icons/manacles.svg", standing: "default" },
  slowed: { icon: "systems/realmspire/icons/snail.svg", standing: "default", numbers: { speed: { halve: "up" } } },
  stunned: { icon: "systems/realmspire/icons/star-swirl.svg", standing: "default" },
} as const satisfies Record<string, ConditionRule>;
