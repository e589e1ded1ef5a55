import { flag, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** Stands in for the game's unarmed dice, and with `ofWeapons` for a weapon's too. */
export const unarmedDice = defineOutcome("unarmedDice", {
  at: ["onHit"],
  whose: ["own"],
  fields: { amount: text("amount", "1d6"), ofWeapons: flag() },
  resolve: ({ amount }, context) => ({ amount: context.amount(amount) }),
  contribute: () => ({ replacesDice: true }),
  phrase: ({ amount, ofWeapons }, { t }) => t(`Ability.does.${ofWeapons ? "weaponDice" : "unarmedDice"}`, { amount }),
});
