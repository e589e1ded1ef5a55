import type { Card } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { shownSide } from "../../play/base/mask.ts";
import { standingConsequences } from "../../rules/cards/changes.ts";
import { sideAt, sidesOf } from "../../rules/cards/sides.ts";
import { fateOf } from "../../rules/cards/verdicts.ts";
import { ZONE_KEY } from "../../rules/cards/zone-effect.ts";
import type { CardView } from "./card-view.ts";
import { actorsOn, rollCardModel, type RollCardModel } from "./roll-card-view.ts";

export const useCard: CardView<"use", RollCardModel> = {
  template: "roll-card",
  dependsOn: actorsOn,

  model(card) {
    const model = rollCardModel(card, {
      ruling(row) {
        const fate = fateOf(card.system, row);
        const [, target] = sidesOf(card.system, row);
        return fate && target && (fate !== "affected" || target.test) ? { text: t(`ItemUse.${fate}`) } : null;
      },
    });
    return { ...model, notes: [...zoneNotes(card), ...(model.notes ?? [])] };
  },
};

/** A zone's later cards would otherwise read as if the ability had been used again. */
function zoneNotes({ system }: Card<"use">): string[] {
  const { isMasked, seesResult } = shownSide(sideAt(system, 0), game.user);
  if (!system.activation.zone || isMasked || !seesResult) return [];
  if (system.activation.isFromZone) return [t("Zone.caught")];
  return standingConsequences(system).some(({ key }) => key === ZONE_KEY) ? [t("Zone.stays")] : [];
}
