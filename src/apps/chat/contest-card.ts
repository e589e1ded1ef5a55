import { verdictOf, type ContestState } from "../../data/card/contest-card-data.ts";
import { sidesOf, type Row } from "../../data/card/exchange.ts";
import type { Card } from "../../documents/chat-message.ts";
import { t } from "../../i18n.ts";
import { answer, choicesOn } from "../../play/answer.ts";
import { rollAgain, unresolvedRows } from "../../play/contest.ts";
import { bestChoice } from "../../play/procedures/procedure.ts";
import { ownActor } from "../../play/sides.ts";
import { rulesetOf } from "../../settings.ts";
import { phrase } from "../words.ts";
import type { CardButton, CardView } from "./card-view.ts";
import { EXCHANGE_CLICKS } from "./exchange-clicks.ts";
import { EXCHANGE_PART, exchangeModel, type ExchangeModel, type Ruling } from "./exchange-view.ts";

export const contestCard: CardView<"contest", ExchangeModel> = {
  part: EXCHANGE_PART,

  model(card) {
    const buttons: CardButton[] = [];
    if (npcAnswers(card).length > 1)
      buttons.push({ intent: "answerAll", label: t("Contest.answerAll"), style: "primary" });
    if (unresolvedRows(card, game.user).length > 0)
      buttons.push({ intent: "again", label: t("Contest.again"), style: "primary" });
    return exchangeModel(card, { ruling: (row) => ruling(card.system, row), buttons });
  },

  clicks: {
    ...EXCHANGE_CLICKS,
    again: ({ card }) => rollAgain(card),
    async answerAll({ card }) {
      for (const { side, key } of npcAnswers(card)) await answer(card, key, { side });
    },
  },
};

function ruling(state: ContestState, row: Row): Ruling | null {
  const verdict = verdictOf(state, row);
  const ruleset = rulesetOf(state.ruleset);
  if (!verdict || !ruleset) return null;
  const { winner, how } = verdict;
  if (!winner) return { text: t("Contest.unresolved"), detail: phrase(ruleset, `Contest.because.${how}`) };
  const sides = sidesOf(state, row);
  const [name = "", loser = ""] = (winner === "starter" ? sides : sides.toReversed()).map((side) => side?.name);
  return {
    text: t(how === "critical" ? "Contest.criticalWin" : "Contest.win", { name }),
    detail: phrase(ruleset, `Contest.by.${how}`, { loser }),
  };
}

/** The best suggested skill of each waiting side that is this user's and no player's. */
function npcAnswers(card: Card<"contest">): { side: number; key: string }[] {
  return card.system.sides.flatMap(({ actor: uuid }, side) => {
    const actor = ownActor(card, uuid, game.user);
    const best = actor && !actor.hasPlayerOwner && bestChoice(actor, choicesOn(card, side, game.user));
    return best ? [{ side, key: best.key }] : [];
  });
}
