import { sidesOf, type Exchange, type Row } from "../../data/card/exchange.ts";
import { resultOf } from "../../data/card/strike-card-data.ts";
import { t, term } from "../../i18n.ts";
import { powerStrike, powerStrikeOn } from "../../play/power-strike.ts";
import { judgeContest } from "../../rules/contest.ts";
import { rulesetOf } from "../../settings.ts";
import { amountText } from "../words.ts";
import type { CardView } from "./card-view.ts";
import { EXCHANGE_CLICKS, indexAt } from "./exchange-clicks.ts";
import { EXCHANGE_PART, exchangeModel, type ExchangeModel, type Ruling } from "./exchange-view.ts";

export const strikeCard: CardView<"strike", ExchangeModel> = {
  part: EXCHANGE_PART,

  model(card) {
    const rules = { id: card.system.ruleset };
    return exchangeModel(card, {
      ruling: (row) => ruling(card.system, row),
      spends(row) {
        const price = powerStrikeOn(card, row, game.user);
        if (!price) return [];
        return [
          {
            intent: "powerStrike",
            label: term(rules, "powerStrike"),
            detail: amountText(rules, price.pool, price.cost),
          },
        ];
      },
    });
  },

  clicks: {
    ...EXCHANGE_CLICKS,
    powerStrike: ({ card }, control) => powerStrike(card, { row: indexAt(control, "row") }),
  },
};

function ruling(state: Exchange, row: Row): Ruling | null {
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
