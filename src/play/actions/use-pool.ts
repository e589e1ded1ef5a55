import * as v from "valibot";
import type { Card, PlayableActor } from "../../data/types.ts";
import { isUsable, type HeldAbility } from "../../rules/abilities/ability.ts";
import { pointsRange } from "../../rules/abilities/costs.ts";
import { gameAbilities } from "../../rules/abilities/game-abilities.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { TEXT_LENGTH_LIMIT } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { costOf, itemsUsedBy, requireOffer } from "../abilities/costs.ts";
import { countAction } from "../combat/round-counters.ts";
import { withHooks } from "../commands/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { Refusal, requirePlayable } from "../commands/refusal.ts";
import { ownerCommand, simpleAction } from "./simple-action.ts";

const UseOptions = v.object({
  /** For a use whose cost varies; its lowest cost otherwise. */
  points: v.optional(v.number()),
  /** The key of an ability that makes it cheaper and has to be chosen: `<item id>.<ability id>`. */
  discount: v.optional(v.string()),
  /** Allows paying from a score, for good, if the pool is empty. */
  burn: v.optional(v.boolean(), false),
  note: v.optional(v.string(), ""),
});
export type UseOptions = v.InferInput<typeof UseOptions>;

/** What the game lets every creature pay for outside a test. */
export function gameUses(ruleset: Ruleset): HeldAbility[] {
  return gameAbilities(ruleset).filter(({ ability }) => isUsable(ability));
}

export function requireGameUse({ system }: PlayableActor, key: string): HeldAbility {
  const uses = gameUses(system.creature.ruleset);
  const held = uses.find((each) => each.key === key);
  if (!held) throw new Refusal("unknownUse", { key, known: uses.map((each) => each.key).join(", ") });
  return held;
}

/** The cost and the gain are one change, which is refused as a whole if there is nothing to gain. */
export const USE = simpleAction({ key: v.string(), ...UseOptions.entries }, (transaction, actor, options) => {
  const { key, points, discount, burn, note } = options;
  const offer = requireOffer(actor, requireGameUse(actor, key), points, burn, {}, discount);
  if (note.length > TEXT_LENGTH_LIMIT) throw new Refusal("tooLong", { label: "note", max: TEXT_LENGTH_LIMIT });
  const { results } = offer;
  const gains = results.filter((result) => result.kind === "pool");
  const distance = results.find((result) => result.kind === "move")?.distance;
  const [used] = itemsUsedBy(actor, offer);
  const made = transaction.of(actor).change(
    {
      ...costOf(actor, offer),
      restores: Object.fromEntries(gains.map(({ pool, amount }) => [pool, amount.bonus])),
      removes: results.find((result) => result.kind === "endCondition")?.conditions[0],
      needsAwake: distance !== undefined || gains.length > 0,
    },
    used,
  );
  if (distance) countAction(transaction, actor, made.id, `use.${key}`, distance);
  const needsRuling = own(actor.system.creature.ruleset.uses, key)?.needsRuling;
  return {
    action: `use.${key}`,
    note,
    needsRuling,
    change: { ...made, ...(distance && { distance }), ...(used && { used: used.name }) },
  };
});

const sendUse = ownerCommand("use", USE);

/** Pays for something outside a test: an Action Surge, a March, a Well Actually. */
export async function usePool(
  subject: Actor.Implementation,
  key: string,
  options: UseOptions = {},
): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  const {
    points = pointsRange(requireGameUse(actor, key).ability).min,
    burn,
    ...rest
  } = readOptions(UseOptions, options);
  return withHooks("use", actor, { key, points, burn }, () => sendUse(actor, { ...rest, key, points, burn }));
}
