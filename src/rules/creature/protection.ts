import type { Guard, Protection } from "../combat/hit.ts";
import type { Creature } from "./creature.ts";
import { DAMAGE_TAKEN_PREFIX, readGuardWord, type COMBAT_ADJUSTMENTS } from "./effect-keys.ts";
import { effectNumber } from "./effects.ts";

/** All that stands between a hit and a creature's Health, but for a shield. An effect's armor counts as the suit's. */
export function protectionOf(creature: Creature): Protection {
  const { armor } = creature.state;
  return {
    armor: Math.max((armor?.rating ?? 0) + combatBonus(creature, "armor"), 0),
    wards: armor?.wards ?? false,
    guards: guardsOf(creature),
  };
}

/** What effects add to a creature's Armor Rating, its Block Rating, or the damage of its Strikes. */
export function combatBonus({ state }: Creature, key: (typeof COMBAT_ADJUSTMENTS)[number]): number {
  return Math.round(state.adjust[key] ?? 0);
}

/** Resistances, weaknesses and immunities, each under the name of its effect. */
function guardsOf(creature: Creature): Guard[] {
  const guards = [...(creature.state.guards ?? [])];
  for (const { name: label, changes } of creature.state.effects ?? []) {
    for (const { key, value: text } of changes) {
      const value = key.startsWith(DAMAGE_TAKEN_PREFIX) ? (readGuardWord(text) ?? effectNumber(text, creature)) : null;
      if (value === null) continue;
      const of = key.slice(DAMAGE_TAKEN_PREFIX.length);
      guards.push({ of, value: typeof value === "number" ? Math.round(value) : value, label });
    }
  }
  return guards;
}
