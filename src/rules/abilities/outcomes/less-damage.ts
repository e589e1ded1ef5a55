import { flag, key, option, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** Becomes one of the hit's guards. An amount is what is taken off. */
export const lessDamage = defineOutcome("lessDamage", {
  at: ["whenHit"],
  fields: {
    how: option("amount", "half", "immune"),
    amount: text("amount", "1d6"),
    of: key("guarded", "all"),
    each: flag(),
  },
  hides: ({ how }) => (how === "amount" ? [] : ["amount", "each"]),
  resolve: ({ how, amount, of, each }, context) => ({
    of,
    how,
    ...(how === "amount" && { amount: context.amount(amount, each) }),
  }),
  contribute: ({ of, how }, total) => ({ guard: { of, value: how === "amount" ? 0 - total : how } }),
  phrase({ how, amount, of }, { t, damageType, event }) {
    const damage = of === "all" ? t("Ability.damage.any") : t("Ability.damage.typed", { type: damageType(of) });
    return t(`Ability.does.lessDamage.${event}.${how}`, { amount, damage });
  },
});
