import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import { t, term } from "../../i18n.ts";
import type { LedgerEntry } from "../../rules/advancement/advancement.ts";
import { gainsOf, improvementOffer, picksFor } from "../../rules/advancement/improvements.ts";
import { TEXT_LENGTH_LIMIT } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { creatureFor } from "../../settings.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../base/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { requireGm, requirePlayable } from "../base/checks.ts";
import { requireAsShown, Shown } from "../commands/shown.ts";
import { planPurchase, requireLearner } from "./ledger.ts";

const ImproveOptions = v.object({
  /** The attributes, the skill or the option. */
  picks: v.optional(v.array(v.string()), []),
  /** A feature's name. */
  name: v.optional(v.pipe(v.string(), v.trim(), v.maxLength(TEXT_LENGTH_LIMIT)), ""),
  /** A GM's gift, with no price and no rest. */
  free: v.optional(v.boolean(), false),
  shown: Shown,
});

const sendImprove = command(
  "improve",
  v.object({ ...ImproveOptions.entries, uuid: v.string(), key: v.string() }),
  ({ uuid, key, picks, name, free, shown }, transaction) => {
    const { sender } = transaction;
    const actor = requirePlayable(actorAt(uuid), sender);
    if (free) requireGm(sender);
    const state = requireLearner(actor);
    const { ruleset, scores, level } = state;
    const kinds = state.rule.improvements?.kinds ?? {};
    const rule = own(kinds, key);
    if (!rule) throw new Refusal("advance.noImprovement", { key, known: Object.keys(kinds).join(", ") });
    const { price, obstacle, levels } = improvementOffer(state, key);
    if (obstacle && (!free || obstacle === "improved"))
      throw new Refusal(`advance.${obstacle}`, { xp: term(ruleset, "xp") });
    requireAsShown(shown, { price });
    const { open, count } = picksFor(state, rule);
    if (picks.length !== count || new Set(picks).size !== count || picks.some((pick) => !open.includes(pick))) {
      throw new Refusal("advance.picks", { count, known: open.join(", ") });
    }
    const isFeature = !rule.raises && !rule.options;
    if (isFeature && !name) throw new Refusal("blank", { label: t("Common.name") });

    // Gains are worked out without effects, or a temporary bonus would become permanent.
    const gains = gainsOf(creatureFor(actor, ruleset, { ...actor.system.creature.state, scores }), rule, picks);
    const entry: LedgerEntry = {
      id: transaction.newId(),
      kind: "improvement",
      key,
      label: isFeature ? name : "",
      xp: free ? 0 : price,
      to: level,
      refunded: false,
      picks,
      gains,
      levels,
    };
    return planPurchase(transaction, actor, entry, isFeature ? { name, type: "perk" } : null);
  },
);

/** Buys one of a level's improvements. `refund` takes it back. */
export async function improve(
  subject: Actor.Implementation,
  key: string,
  options: v.InferInput<typeof ImproveOptions> = {},
): Promise<LedgerEntry> {
  const actor = requirePlayable(subject);
  const details = { ...readOptions(ImproveOptions, options), key };
  return withHooks("improve", actor, details, () => sendImprove({ ...details, uuid: actor.uuid }));
}
