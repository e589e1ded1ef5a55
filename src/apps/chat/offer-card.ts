import type { Card } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { answer } from "../../play/cards/answer.ts";
import { ownActor, sideAt } from "../../play/cards/sides.ts";
import { ACCEPT, burnFor } from "../../play/group/offer-handler.ts";
import { dataOf } from "../base/clicks.ts";
import type { CardButton, CardView } from "./card-view.ts";
import { GROUP_PART, shownSides, skippedLines, type GroupModel } from "./group-view.ts";
import { indexAt, ROLL_CARD_CLICKS } from "./roll-card-clicks.ts";
import { heading } from "./roll-card-view.ts";
import { sideView, type SideView } from "./side-view.ts";

export const offerCard: CardView<"offer", GroupModel> = {
  part: GROUP_PART,

  model(card) {
    const { system } = card;
    const sides = shownSides(system).map((index) => offerSide(card, index));
    return {
      ...heading(
        card,
        sides.some(({ answers }) => answers.length > 0),
      ),
      note: system.note || t("Offer.hint"),
      terms: [],
      sides,
      summary: "",
      skipped: skippedLines(system.skipped),
      buttons: [],
    };
  },

  clicks: {
    ...ROLL_CARD_CLICKS,
    answer: ({ card }, control) => answer(card, dataOf(control, "choice"), { side: indexAt(control, "side") }),
  },
};

/** The button says what it costs, so that one click is the owner's word. */
function offerSide(card: Card<"offer">, index: number): SideView {
  const view = sideView(card, index);
  const { actor: uuid, choice } = sideAt(card.system, index);
  const actor = ownActor(card, uuid, game.user);
  const burn = actor && burnFor(actor, card.system.points);
  const answers = view.answers.map((button): CardButton => {
    if (!burn || button.choice !== ACCEPT) return button;
    const attribute = term(actor.system.creature.ruleset, `attribute.${burn.attribute}`);
    return { ...button, style: "grave", detail: t("Offer.cost", { ...burn, attribute }) };
  });
  return {
    ...view,
    title: "",
    canAnswer: false,
    answers,
    status: choice ? t(`Offer.answered.${choice}`) : view.status,
  };
}
