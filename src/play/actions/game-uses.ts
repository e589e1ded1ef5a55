import * as v from "valibot";
import type { Card } from "../../data/types.ts";
import type { HeldAbility } from "../../rules/abilities/ability.ts";
import { pointsRange } from "../../rules/abilities/costs.ts";
import { gameUses } from "../../rules/abilities/game-abilities.ts";
import { requireOfferFor, useGameAbility } from "../../rules/actions/use.ts";
import { throwUnlessOverridden } from "../../rules/cards/costs.ts";
import { prohibitionOfGameUse } from "../../rules/cards/prohibitions.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { TEXT_LENGTH_LIMIT } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { withHooks } from "../base/hooks.ts";
import { readOptions, Switch } from "../commands/options.ts";
import { burnOf, requireAsShown, Shown } from "../commands/shown.ts";
import { requirePlayable } from "../base/checks.ts";
import { ownerCommand, simpleAction } from "./simple-action.ts";

const UseOptions = v.object({
  /** It is for a use whose cost varies, and is the lowest cost otherwise. */
  points: v.optional(v.number()),
  /** The key of an ability that makes it cheaper and has to be chosen: `<item id>.<ability id>`. */
  discount: v.optional(v.string()),
  /** Allows paying from a score, for good, if the pool is empty. */
  burn: v.optional(v.boolean(), false),
  shown: Shown,
  anyway: Switch,
  note: v.optional(v.string(), ""),
});
export type UseOptions = v.InferInput<typeof UseOptions>;

export function requireGameUse(ruleset: Ruleset, key: string): HeldAbility {
  const uses = gameUses(ruleset);
  const held = uses.find((each) => each.key === key);
  if (!held) throw new Refusal("unknownUse", { key, known: uses.map((each) => each.key).join(", ") });
  return held;
}

export const USE = simpleAction({ key: v.string(), ...UseOptions.entries }, ({ consequence, participant }, options) => {
  const { key, note } = options;
  const offer = requireOfferFor(consequence.world, participant, requireGameUse(participant.ruleset, key), options);
  throwUnlessOverridden(prohibitionOfGameUse(consequence.world, participant, offer.held), options.anyway);
  requireAsShown(options.shown, burnOf(participant, offer));
  if (note.length > TEXT_LENGTH_LIMIT) throw new Refusal("tooLong", { label: "note", max: TEXT_LENGTH_LIMIT });
  const distance = useGameAbility(consequence, participant, offer);
  const needsRuling = own(participant.ruleset.uses, key)?.needsRuling;
  return { action: `use.${key}`, note, needsRuling, ...(distance && { details: { distance } }) };
});

const sendUse = ownerCommand("use", USE);

/** Pays for something outside a test: an Action Surge, a March, a Well Actually. */
export async function usePool(
  subject: Actor.Implementation,
  key: string,
  options: UseOptions = {},
): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  const least = pointsRange(requireGameUse(actor.system.creature.ruleset, key).ability).min;
  const { points = least, burn, ...rest } = readOptions(UseOptions, options);
  return withHooks("use", actor, { key, points, burn }, () => sendUse(actor, { ...rest, key, points, burn }));
}
