import type { PlayableActor } from "../../data/types.ts";
import { Refusal } from "../../rules/refusal.ts";
import { worldRuleset } from "../../settings.ts";

/** The types of damage in the world's game and in those of these actors. */
export function damageTypesOf(actors: readonly (PlayableActor | null)[]): string[] {
  const games = [worldRuleset(), ...actors.flatMap((actor) => actor?.system.creature.ruleset ?? [])];
  return [...new Set(games.flatMap(({ damageTypes }) => damageTypes))];
}

/** A misspelt type would pass every resistance without a word. */
export function requireDamageType(typed: string, actors: readonly (PlayableActor | null)[]): string {
  const known = damageTypesOf(actors);
  const type = typed.trim().toLowerCase();
  if (!known.includes(type)) throw new Refusal("unknownDamageType", { key: typed, known: known.join(", ") });
  return type;
}
