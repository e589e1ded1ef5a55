import type { ConditionRule } from "./ruleset.ts";

/** Our conditions with a value, which every game has. */
export const COUNTERS = {
  bleeding: {
    icon: "systems/realmspire/icons/dripping-knife.svg",
    standing: "default",
    most: 10,
    endsWithCombat: true,
    abilities: [
      {
        id: "bleed",
        when: "turnStart",
        outcomes: [
          { kind: "damage", amount: "bleeding", ignoreArmor: true },
          { kind: "endCondition", conditions: ["bleeding"], amount: "1" },
        ],
      },
    ],
  },
  grit: {
    icon: "systems/realmspire/icons/biceps.svg",
    standing: "default",
    most: 3,
    helps: true,
    endsWithCombat: true,
  },
  warded: {
    icon: "systems/realmspire/icons/magic-shield.svg",
    standing: "default",
    most: 99,
    helps: true,
    soaks: true,
  },
} satisfies Record<string, ConditionRule>;

export const CONCENTRATING: ConditionRule = { icon: "systems/realmspire/icons/meditation.svg", standing: "default" };

/** What any table needs to mark on a token. All are ours. */
export const USUAL_CONDITIONS = {
  blinded: { icon: "systems/realmspire/icons/blindfold.svg", standing: "default" },
  burning: { icon: "systems/realmspire/icons/flame.svg", standing: "default" },
  charmed: { icon: "systems/realmspire/icons/charm.svg", standing: "default" },
  frightened: { icon: "systems/realmspire/icons/terror.svg", standing: "default" },
  invisible: { icon: "systems/realmspire/icons/invisible.svg", standing: "default" },
  paralyzed: { icon: "systems/realmspire/icons/frozen-body.svg", standing: "default", disables: true },
  prone: { icon: "systems/realmspire/icons/falling.svg", standing: "default", endsWithCombat: true },
  restrained: { icon: "systems/realmspire/icons/manacles.svg", standing: "default" },
  slowed: { icon: "systems/realmspire/icons/snail.svg", standing: "default", numbers: { speed: { halve: "up" } } },
  stunned: { icon: "systems/realmspire/icons/star-swirl.svg", standing: "default", disables: true },
  ...COUNTERS,
} as const satisfies Record<string, ConditionRule>;
