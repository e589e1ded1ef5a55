import * as v from "valibot";
import type { PlayableActor } from "../documents/actor.ts";
import type { Card } from "../documents/chat-message.ts";
import { term } from "../i18n.ts";
import { TEXT_LENGTH_LIMIT } from "../rules/limits.ts";
import { paying } from "../rules/payment.ts";
import { own } from "../rules/records.ts";
import type { UseRule } from "../rules/ruleset.ts";
import { ownerIntent, payment } from "./alter.ts";
import { announced } from "./announce.ts";
import { postAction } from "./post.ts";
import { numberWithin, playable, Refusal } from "./refusal.ts";

export interface UseOptions {
  /** For a use whose cost varies; its lowest cost otherwise. */
  readonly points?: number | undefined;
  /** Allows paying from a score, for good, if the pool is empty. */
  readonly burn?: boolean | undefined;
  readonly note?: string | undefined;
}

export function useRule({ system: { creature } }: PlayableActor, key: string): UseRule {
  const { uses } = creature.ruleset;
  const rule = own(uses, key);
  if (!rule) throw new Refusal("unknownUse", { key, known: Object.keys(uses).join(", ") });
  return rule;
}

const askUse = ownerIntent(
  "use",
  { key: v.string(), points: v.number(), burn: v.boolean() },
  (actor, { key, points, burn }) => {
    const { ruleset, pools } = actor.system.creature;
    const { pool, cost, restores = {} } = useRule(actor, key);
    numberWithin(points, cost, term(ruleset, `pool.${pool}`));
    for (const restored of Object.keys(restores)) {
      if (pools[restored]?.value !== pools[restored]?.max) continue;
      throw new Refusal("nothingToRegain", { name: actor.name, pool: term(ruleset, `pool.${restored}`) });
    }
    const paid = paying(payment(actor, pool, points, burn));
    return { ...paid, shift: { ...paid.shift, ...restores } };
  },
);

/** Pays for something outside a test: an Action Surge, a March, a Well Actually. */
export async function usePool(
  subject: Actor.Implementation,
  key: string,
  options: UseOptions = {},
): Promise<Card<"action">> {
  const actor = playable(subject);
  const { pool, cost } = useRule(actor, key);
  const { points = cost.min, burn = false, note = "" } = options;
  numberWithin(points, cost, term(actor.system.creature.ruleset, `pool.${pool}`));
  if (typeof note !== "string" || note.length > TEXT_LENGTH_LIMIT) {
    throw new Refusal("tooLong", { label: "note", max: TEXT_LENGTH_LIMIT });
  }
  return announced("use", actor, { key, points, burn }, async () =>
    postAction(actor, `use.${key}`, await askUse(actor, { key, points, burn }), note),
  );
}
