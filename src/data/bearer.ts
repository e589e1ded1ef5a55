import type { Ruleset } from "../rules/games/ruleset.ts";
import { rulesetOf, worldRuleset } from "../settings.ts";

/** The actor that an effect's parent is, or belongs to. */
export function actorOf(bearer: unknown): Actor.Implementation | null {
  if (bearer instanceof Item) return bearer.actor;
  return bearer instanceof Actor.implementation ? bearer : null;
}

/** The game whose numbers an item or effect speaks of: its actor's, or else the world's. */
export function rulesetAround(bearer: unknown): Ruleset {
  const actor = actorOf(bearer);
  return (actor?.isCreature() ? rulesetOf(actor.system.ruleset) : undefined) ?? worldRuleset();
}
