import * as v from "valibot";
import type { Card, PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { isDown } from "../../rules/combat/damage.ts";
import { paying, paymentFor, type Payment } from "../../rules/creature/payment.ts";
import type { UseRule } from "../../rules/games/ruleset.ts";
import { TEXT_LENGTH_LIMIT } from "../../rules/limits.ts";
import { mapValues, own } from "../../rules/records.ts";
import { postAction } from "../cards/post.ts";
import { switchedConditions } from "../changes/conditions.ts";
import { requirePayment } from "../changes/payment.ts";
import { withHooks } from "../commands/hooks.ts";
import { ownerIntent } from "../commands/owner-intent.ts";
import { Refusal, requireNumber, requirePlayable } from "../commands/refusal.ts";
import { readOptions } from "./test/plan-test.ts";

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
  const { pool, burn, distance, restores } = useRule(actor, key);
  if ((distance ?? restores) && isDown(system.creature)) throw new Refusal("down", { name });
  if (!burn) return requirePayment(actor, pool, points, mayBurn);
  const found = paymentFor(system.asPayer(system.creature), pool, points, burn);
  if (found && mayBurn) return found;
  throw new Refusal(found ? "mustBurn" : "cannotPay", { name, cost: points, pool: system.skillLabel(burn) });
}

/** A use whose cost is a range gives its gain for each time that the lowest cost is paid. */
function timesPaid({ cost }: UseRule, points: number): number {
  return Math.max(Math.floor(points / Math.max(cost.min, 1)), 1);
}

const askUse = ownerIntent(
  "use",
  { key: v.string(), points: v.number(), burn: v.boolean() },
  (actor, { key, points, burn }) => {
    const { ruleset, pools } = actor.system.creature;
    const rule = useRule(actor, key);
    const { pool, cost, restores = {}, removes } = rule;
    requireNumber(points, cost, term(ruleset, `pool.${pool}`));
    for (const restored of Object.keys(restores)) {
      if (pools[restored]?.value !== pools[restored]?.max) continue;
      throw new Refusal("nothingToRegain", { name: actor.name, pool: term(ruleset, `pool.${restored}`) });
    }
    if (removes && !switchedConditions(actor).includes(removes)) {
      throw new Refusal("notAfflicted", { name: actor.name, condition: term(ruleset, `condition.${removes}`) });
    }
    const paid = paying(paymentForUse(actor, key, points, burn));
    return {
      ...paid,
      shift: { ...paid.shift, ...mapValues(restores, (gain) => gain * timesPaid(rule, points)) },
      remove: removes ? [removes] : [],
    };
  },
);

/** Pays for something outside a test: an Action Surge, a March, a Well Actually. */
export async function usePool(
  subject: Actor.Implementation,
  key: string,
  options: UseOptions = {},
): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  const rule = useRule(actor, key);
  const { pool, cost, distance } = rule;
  const { points = cost.min, burn, note } = readOptions(UseOptions, options);
  requireNumber(points, cost, term(actor.system.creature.ruleset, `pool.${pool}`));
  if (note.length > TEXT_LENGTH_LIMIT) {
    throw new Refusal("tooLong", { label: "note", max: TEXT_LENGTH_LIMIT });
  }
  return withHooks("use", actor, { key, points, burn }, async () =>
    postAction(
      actor,
      `use.${key}`,
      {
        ...(await askUse(actor, { key, points, burn })),
        ...(distance && { distance: distance * timesPaid(rule, points) }),
      },
      note,
    ),
  );
}
