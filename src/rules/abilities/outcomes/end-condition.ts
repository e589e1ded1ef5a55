import { downConditions } from "../../combat/damage.ts";
import { hasValue } from "../../creature/creature.ts";
import type { ChangeOfKind } from "../../history/change.ts";
import type { Amount } from "../../text/amount.ts";
import { SPELL_TAG, tagKey } from "../../text/tags.ts";
import { WHENS } from "../events.ts";
import { flag, keys, recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

interface Ended {
  readonly to: "target" | "self";
  readonly conditions: string[];
  readonly amount?: Amount;
  readonly effect?: string;
  readonly dispels?: ChangeOfKind<"shift">["dispels"];
}

/** Ends each of these that the recipient has, or lowers its value by an amount. One that follows from Health or load stays. */
export const endCondition = defineOutcome("endCondition", {
  at: WHENS,
  fields: {
    to: recipient(),
    conditions: keys("conditions"),
    amount: text("amount"),
    /** It ends all that are not the marks of a fall, such as Dead. */
    every: flag(),
    /** In place of conditions, it ends all that came from a spell, or from an item with this tag. */
    tagged: text("text"),
    /** It then spares what cost more points than this. */
    upToCost: text("formula"),
    /** The id of an effect to end. Only the ability that an effect's own ending becomes has one. */
    effect: text("text"),
  },
  hides: ({ conditions, amount, every, tagged }, ruleset) => [
    ...(tagged ? ["conditions", "amount", "every"] : ["upToCost"]),
    every && "conditions",
    !amount && !conditions.some((key) => hasValue(ruleset, key)) && "amount",
    "effect",
  ],
  resolve({ to, conditions, amount, every, tagged, upToCost, effect }, context): Ended {
    const { ruleset, number } = context;
    if (tagged)
      return { to, conditions: [], dispels: { tag: tagKey(tagged), ...(upToCost && { most: number(upToCost) }) } };
    const lasting = every ? [...downConditions(ruleset), "dead"] : [];
    const all = every ? Object.keys(ruleset.conditions).filter((key) => !lasting.includes(key)) : conditions;
    return { to, conditions: all, ...(amount && { amount: context.amount(amount) }), ...(effect && { effect }) };
  },
  contribute: ({ conditions, amount, effect, dispels }, total) => ({
    change: amount
      ? { kind: "shift", values: Object.fromEntries(conditions.map((key) => [key, 0 - total])) }
      : { kind: "shift", remove: conditions, ...(effect && { ends: [effect] }), ...(dispels && { dispels }) },
  }),
  reads: ({ conditions, every }, ruleset) =>
    (every ? Object.keys(ruleset.conditions) : conditions).map((key) => `condition:${key}` as const),
  isUseful: ({ conditions, effect, dispels }, { recipient: receiver }) =>
    !!effect || !!dispels || !receiver || [...receiver.state.statuses].some((status) => conditions.includes(status)),
  harms: ({ tagged }) => tagKey(tagged) === SPELL_TAG,
  phrase({ conditions, amount, every, tagged, upToCost }, { t, term, list, who }) {
    if (tagged) {
      const phrase = t(`Ability.does.dispel.${tagKey(tagged) === SPELL_TAG ? "spells" : "tagged"}`, { who, tagged });
      return upToCost ? t("Ability.does.dispel.upToCost", { phrase, most: upToCost }) : phrase;
    }
    const names = every ? [t("Ability.everyCondition")] : conditions.map((key) => term(`condition.${key}`));
    return t(`Ability.does.${amount ? "lowerCondition" : "endCondition"}`, {
      conditions: list(names, "and") || t("Ability.says.anyCondition"),
      amount,
      who,
    });
  },
});
