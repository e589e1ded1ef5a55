import { LIMITS } from "../../limits.ts";
import { own } from "../../records.ts";
import { flag, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";
import { WHENS } from "../situation.ts";

export const ANY_SPELL = "spell";

/** Lowers the first cost of another ability of the same moment: one of the game's by its key, any spell, or one by name. */
export const discount = defineOutcome("discount", {
  at: WHENS,
  fields: { ability: text("ability", ANY_SPELL), whole: flag(), amount: text("formula", "1") },
  hides: ({ whole }) => [whole && "amount"],
  resolve: ({ ability, whole, amount }, { number }) => ({
    ability,
    points: whole ? LIMITS.amount.max : Math.max(number(amount), 0),
  }),
  phrase({ ability, whole, amount }, { t, term, ruleset: { spends, uses } }) {
    const path = own(spends, ability) ? `spend.${ability}` : own(uses, ability) ? `use.${ability}` : null;
    const name = ability === "powerStrike" ? term(ability) : path ? term(path) : ability;
    return t(`Ability.does.${whole ? "waive" : "discount"}`, {
      amount,
      name: ability === ANY_SPELL ? t("Ability.anySpell") : name,
    });
  },
});
