import { PHYSICAL } from "../../combat/hit.ts";
import { WHENS } from "../events.ts";
import { flag, key, recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** A hit of its own. Several for one recipient in one ability are the parts of one hit. */
export const damage = defineOutcome("damage", {
  at: WHENS,
  fields: {
    to: recipient(),
    amount: text("amount", "1d6"),
    type: key("damageTypes", PHYSICAL),
    magic: flag(),
    ignoreArmor: flag(),
    each: flag(),
  },
  resolve: ({ to, amount, type, magic, ignoreArmor, each }, context) => ({
    to,
    amount: context.amount(amount, each),
    type,
    magic,
    ignoreArmor,
  }),
  contribute: ({ type, magic, ignoreArmor }) => ({ damage: { type, magic, ignoreArmor } }),
  harms: () => true,
  phrase({ amount, type, magic, ignoreArmor }, { t, damageType, who, reaches }) {
    const named = t(`Ability.damage.${magic ? "magical" : "typed"}`, { type: damageType(type) });
    const phrase = t(`Ability.does.damage.${reaches}`, { amount, damage: named, who });
    return ignoreArmor ? t("Ability.does.ignoreArmor", { phrase }) : phrase;
  },
});
