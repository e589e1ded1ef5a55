import { t } from "../../i18n.ts";
import { sidesOf } from "../../rules/cards/sides.ts";
import { fateOf } from "../../rules/cards/verdicts.ts";
import type { CardView } from "./card-view.ts";
import { actorsOn, rollCardModel, type RollCardModel } from "./roll-card-view.ts";

export const useCard: CardView<"use", RollCardModel> = {
  template: "roll-card",
  dependsOn: actorsOn,

  model: (card) =>
    rollCardModel(card, {
      ruling(row) {
        const fate = fateOf(card.system, row);
        const [, target] = sidesOf(card.system, row);
        return fate && target && (fate !== "affected" || target.test) ? { text: t(`ItemUse.${fate}`) } : null;
      },
    }),
};
