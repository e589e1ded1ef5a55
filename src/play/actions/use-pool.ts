import * as v from "valibot";
import type { Card, PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { paying, paymentFor, type Payment } from "../../rules/creature/payment.ts";
import type { UseRule } from "../../rules/games/ruleset.ts";
import { TEXT_LENGTH_LIMIT } from "../../rules/limits.ts";
import { mapValues, own } from "../../rules/records.ts";
import { requirePayment } from "../changes/payment.ts";
import { countAction } from "../combat/round-counters.ts";
import { withHooks } from "../commands/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { Refusal, requireNumber, requirePlayable } from "../commands/refusal.ts";
import { ownerCommand, simpleAction } from "./simple-action.ts";

const UseOptions = v.object({
  /** For a use whose cost varies; its lowest cost otherwise. */
  points: v.optional(v.number()),
  /** Allows paying from a score, for good, if the pool is empty. */
  burn: v.optional(v.boolean(), false),
  note: v.optional(v.string(), ""),
});
export type UseOptions = v.InferInput<typeof UseOptions>;

export function useRule({ system: { creature } }: PlayableActor, key: string): UseRule {
  const { uses } = creature.ruleset;
  const rule = own(uses, key);
  if (!rule) throw new Refusal("unknownUse", { key, known: Object.keys(uses).join(", ") });
  return rule;
}

export function paymentForUse(actor: PlayableActor, key: string, points: number, mayBurn: boolean): Payment {
  const { system, name } = actor;
  const { pool, burn } = useRule(actor, key);
  if (!burn) return requirePayment(actor, pool, points, mayBurn);
  const found = paymentFor(system.asPayer(system.creature), pool, points, burn);
  if (found && mayBurn) return found;
  throw new Refusal(found ? "mustBurn" : "cannotPay", { name, cost: points, pool: system.skillLabel(burn) });
}

export const USE = simpleAction({ key: v.string(), ...UseOptions.entries }, (transaction, actor, options) => {
  const { key, burn, note } = options;
  const { pool, cost, restores = {}, removes, distance } = useRule(actor, key);
  const label = term(actor.system.creature.ruleset, `pool.${pool}`);
  const points = requireNumber(options.points ?? cost.min, cost, label);
  if (note.length > TEXT_LENGTH_LIMIT) throw new Refusal("tooLong", { label: "note", max: TEXT_LENGTH_LIMIT });
  // A use whose cost is a range gives its gain for each time that the lowest cost is paid.
  const times = Math.max(Math.floor(points / Math.max(cost.min, 1)), 1);
  const made = transaction.of(actor).change({
    ...paying(paymentForUse(actor, key, points, burn)),
    restores: mapValues(restores, (gain) => gain * times),
    removes,
    needsAwake: distance !== undefined || Object.keys(restores).length > 0,
  });
  if (distance) countAction(transaction, actor, made.id, `use.${key}`, distance * times);
  return { action: `use.${key}`, note, change: { ...made, ...(distance && { distance: distance * times }) } };
});

const sendUse = ownerCommand("use", USE);

/** Pays for something outside a test: an Action Surge, a March, a Well Actually. */
export async function usePool(
  subject: Actor.Implementation,
  key: string,
  options: UseOptions = {},
): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  const { points = useRule(actor, key).cost.min, burn, note } = readOptions(UseOptions, options);
  return withHooks("use", actor, { key, points, burn }, () => sendUse(actor, { key, points, burn, note }));
}
