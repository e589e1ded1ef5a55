import { flag, key, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** A further part of the hit, so armor counts once for both. With no type, it has that of the hit. */
export const extraDamage = defineOutcome("extraDamage", {
  at: ["onHit"],
  fields: { amount: text("amount", "1d6"), type: key("damageTypes", "", { blank: true }), each: flag() },
  resolve: ({ amount, type, each }, context) => ({ amount: context.amount(amount, each), type: type || null }),
  contribute: ({ type }) => ({ extra: { type } }),
  phrase: ({ amount, type }, { t, damageType }) =>
    type ? t("Ability.does.extraTyped", { amount, type: damageType(type) }) : t("Ability.does.extraDamage", { amount }),
});
