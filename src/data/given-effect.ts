import * as v from "valibot";
import { SYSTEM_ID } from "../settings.ts";

/** Where an Active Effect came from that an ability gave. */
const Given = v.object({
  /** The id of the change in its bearer's history that gave it. */
  change: v.string(),
  /** The giver's UUID, their name as anyone may know it, and the ability's key. */
  by: v.string(),
  from: v.string(),
  ability: v.string(),
  /** It is what the ability does to its user, who may be its target as well. */
  isForUser: v.optional(v.boolean()),
  whileGiverIs: v.optional(v.string()),
  /** Every change that would end it early. It stays for a while, switched off and unlisted, in case all are undone. */
  endedBy: v.array(v.string()),
});
export type Given = v.InferOutput<typeof Given>;

export function givenOf(effect: ActiveEffect.Implementation): Given | null {
  const stored = foundry.utils.getProperty(effect, `flags.${SYSTEM_ID}.given`);
  return v.is(Given, stored) ? stored : null;
}

export function hasEnded(effect: ActiveEffect.Implementation): boolean {
  return effect.disabled && Boolean(givenOf(effect)?.endedBy.length);
}
