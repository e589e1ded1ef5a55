import { text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** Stands in for the game's unarmed dice, and does nothing for a weapon. */
export const unarmedDice = defineOutcome("unarmedDice", {
  at: ["onHit"],
  whose: ["own"],
  fields: { amount: text("amount", "1d6") },
  resolve: ({ amount }, context) => ({ amount: context.amount(amount) }),
  contribute: () => ({ replacesDice: true }),
  phrase: ({ amount }, { t }) => t("Ability.does.unarmedDice", { amount }),
});
