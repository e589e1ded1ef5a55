import { LIMITS } from "../../limits.ts";
import { own } from "../../records.ts";
import { WHENS } from "../events.ts";
import { flag, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

export const ANY_SPELL = "spell";

/** Lowers the first cost of another ability of the same moment: one of the game's by its key, any spell, or one by name. */
export const discount = defineOutcome("discount", {
  at: WHENS,
  whose: ["own"],
  fields: { ability: text("ability", ANY_SPELL), whole: flag(), amount: text("formula", "1") },
  hides: ({ whole }) => [whole && "amount"],
  resolve: ({ ability, whole, amount }, { number }) => ({
    ability,
    points: whole ? LIMITS.amount.max : Math.max(number(amount), 0),
  }),
  contribute: () => ({}),
  phrase({ ability, whole, amount }, { t, term, ruleset: { spends, uses, combat = {} } }) {
    const branch = own(spends, ability)
      ? "spend."
      : own(uses, ability)
        ? "use."
        : Object.hasOwn(combat, ability)
          ? ""
          : null;
    const name = branch === null ? ability : term(branch + ability);
    return t(`Ability.does.${whole ? "waive" : "discount"}`, {
      amount,
      name: ability === ANY_SPELL ? t("Ability.anySpell") : name,
    });
  },
});
