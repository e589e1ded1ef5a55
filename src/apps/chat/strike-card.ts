import { sidesOf, type RollState, type Row } from "../../data/card/roll-card.ts";
import { resultOf } from "../../data/card/strike-card-data.ts";
import { t, term } from "../../i18n.ts";
import { powerStrike, powerStrikeOn } from "../../play/actions/strike/power-strike.ts";
import { judgeContest } from "../../rules/tests/contest.ts";
import { rulesetOf } from "../../settings.ts";
import { amountText } from "../words.ts";
import type { CardView } from "./card-view.ts";
import { ROLL_CARD_CLICKS, indexAt } from "./roll-card-clicks.ts";
import { ROLL_CARD_PART, rollCardModel, type RollCardModel, type Ruling } from "./roll-card-view.ts";

export const strikeCard: CardView<"strike", RollCardModel> = {
  part: ROLL_CARD_PART,

  model(card) {
    const rules = { id: card.system.ruleset };
    return rollCardModel(card, {
      ruling: (row) => ruling(card.system, row),
      spends(row) {
        const price = powerStrikeOn(card, row, game.user);
        if (!price) return [];
        return [
          {
            action: "powerStrike",
            label: term(rules, "powerStrike"),
            detail: amountText(rules, price.pool, price.cost),
          },
        ];
      },
    });
  },

  clicks: {
    ...ROLL_CARD_CLICKS,
    powerStrike: ({ card }, control) => powerStrike(card, { row: indexAt(control, "row") }),
  },
};

function ruling(state: RollState, row: Row): Ruling | null {
  const result = resultOf(state, row);
  if (!result) return null;
  const text = t(`Strike.result.${result}`);
  const [attacker, defender] = sidesOf(state, row);
  const mechanic = rulesetOf(state.ruleset)?.mechanic;
  // With no DC, whether it hits is for the table to say.
  if (result === "hit" && attacker?.test?.dc === null) return null;
  if (!mechanic || !attacker?.test || !defender?.test) return { text };
  const { winner, how } = judgeContest(mechanic, attacker.test, defender.test, "starter");
  if (how === "tie") return { text, detail: t("Contest.by.tie", { loser: attacker.name }) };
  const { name } = winner === "starter" ? attacker : defender;
  return how === "critical" ? { text, detail: t("Strike.criticalWin", { name }) } : { text };
}
