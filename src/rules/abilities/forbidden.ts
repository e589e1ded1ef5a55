import type { Forbiddable } from "../creature/effect-keys.ts";
import { endsUnasked, isAutomatic, type HeldAbility } from "./ability.ts";
import { eventRule } from "./events.ts";

/**
 * What an effect could forbid, to keep a creature from taking an ability. One that needs no choice is no deed of the
 * creature's, unless it takes a hit for another. Neither is an ending that comes by itself.
 */
export function forbiddableIn(held: HeldAbility): Forbiddable[] {
  const { ability, item } = held;
  const stepsIn = ability.outcomes.some(({ kind }) => kind === "intercept");
  if (endsUnasked(held) || (isAutomatic(ability) && !stepsIn)) return [];
  const { when, whose, action } = ability;
  const deeds: Forbiddable[] = [];
  if (item?.isSpell || action === "spell") deeds.push("spell");
  if (action !== "none") deeds.push("action");
  if (whose !== "own" || eventRule(when).other === "attacker") deeds.push("reaction");
  return deeds;
}
