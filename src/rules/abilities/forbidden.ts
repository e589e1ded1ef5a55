import type { Forbiddable } from "../creature/effect-keys.ts";
import { endsUnasked, isAutomatic, type Ability, type HeldAbility } from "./ability.ts";
import { eventRule } from "./events.ts";

/**
 * What an effect could forbid, to keep a creature from taking an ability. One that needs no choice is no deed of the
 * creature's, unless it takes a hit for another. Neither is an ending that comes by itself.
 */
export function forbiddableIn(held: HeldAbility): Forbiddable[] {
  const { ability, item } = held;
  const stepsIn = ability.outcomes.some(({ kind }) => kind === "intercept");
  if (endsUnasked(held) || (isAutomatic(ability) && !stepsIn)) return [];
  const { when, action } = ability;
  const deeds: Forbiddable[] = [];
  if (item?.isSpell || action === "spell") deeds.push("spell");
  // Using an item is an action, even where it takes no Action Point.
  if (action !== "none" || (item && when === "used")) deeds.push("action");
  if (isReaction(ability)) deeds.push("reaction");
  return deeds;
}

/** What a creature does to itself on gaining a condition or on falling answers no attack. */
function isReaction({ when, whose, outcomes }: Ability): boolean {
  if (whose !== "own") return true;
  if (when === "gained" || when === "down") return outcomes.some((each) => "to" in each && each.to === "target");
  return eventRule(when).other === "attacker";
}
