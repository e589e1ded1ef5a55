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
  whileGiverIs: v.optional(v.string()),
  /** The change that ended it early. Such an effect stays for a while, switched off and unlisted, for Undo. */
  endedBy: v.nullable(v.string()),
});
export type Given = v.InferOutput<typeof Given>;

export function givenOf(effect: ActiveEffect.Implementation): Given | null {
  const stored = foundry.utils.getProperty(effect, `flags.${SYSTEM_ID}.given`);
  return v.is(Given, stored) ? stored : null;
}

export function hasEnded(effect: ActiveEffect.Implementation): boolean {
  return effect.disabled && typeof givenOf(effect)?.endedBy === "string";
}
