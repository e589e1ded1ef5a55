import { sidesOf } from "../../data/card/exchange.ts";
import { fateOf } from "../../data/card/use-card-data.ts";
import { t } from "../../i18n.ts";
import type { CardView } from "./card-view.ts";
import { EXCHANGE_CLICKS } from "./exchange-clicks.ts";
import { EXCHANGE_PART, exchangeModel, type ExchangeModel } from "./exchange-view.ts";

export const useCard: CardView<"use", ExchangeModel> = {
  part: EXCHANGE_PART,

  model: (card) =>
    exchangeModel(card, {
      ruling(row) {
        const fate = fateOf(card.system, row);
        const [, target] = sidesOf(card.system, row);
        return fate && target && (fate !== "affected" || target.test) ? { text: t(`Working.${fate}`) } : null;
      },
    }),

  clicks: EXCHANGE_CLICKS,
};
