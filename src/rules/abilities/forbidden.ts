import type { Forbiddable } from "../creature/effect-keys.ts";
import { isAutomatic, type HeldAbility } from "./ability.ts";
import { eventRule } from "./events.ts";

/**
 * What an effect could forbid, to keep a creature from taking an ability. One that needs no choice is no deed of the
 * creature's, and neither is the ending of an effect.
 */
export function forbiddableIn({ ability, item, ending }: HeldAbility): Forbiddable[] {
  if (ending || isAutomatic(ability)) return [];
  const { when, whose, action } = ability;
  const deeds: Forbiddable[] = [];
  if (item?.isSpell || action === "spell") deeds.push("spell");
  if (action !== "none") deeds.push("action");
  if (whose !== "own" || eventRule(when).other === "attacker") deeds.push("reaction");
  return deeds;
}
