// A confirmation is a promise. A command carries what its user was shown, and is refused if that is no longer so.
import * as v from "valibot";
import { Refusal } from "../../rules/refusal.ts";

const Figures = v.object({
  /** Which stacks go, how many of each, and whether they are worn or packed. */
  goods: v.optional(v.string()),
  /** The rank or the score that a purchase leads to, or how often a perk has been taken. */
  step: v.optional(v.number()),
  price: v.optional(v.number()),
  /** The money that there is to share. */
  purse: v.optional(v.number()),
});
export type Shown = v.InferOutput<typeof Figures>;

/** A part of a command's payload. A macro has been shown nothing, and so leaves it out. */
export const Shown = v.optional(Figures, {});

/** A plan calls this with what it is about to do, and a dialog calls it with what it would now show. */
export function requireAsShown(shown: Shown, actual: Shown): void {
  for (const key of Object.keys(Figures.entries) as (keyof Shown)[]) {
    const [was, now] = [shown[key], actual[key]];
    if (was !== undefined && now !== undefined && was !== now) throw new Refusal(`changed.${key}`, { now });
  }
}
