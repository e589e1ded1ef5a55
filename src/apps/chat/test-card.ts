import { actorAt } from "../../data/card/card-actors.ts";
import { playable, Refusal } from "../../play/refusal.ts";
import { offersOn, settle, spend } from "../../play/spend.ts";
import { rulesetOf } from "../../settings.ts";
import { part } from "../base/templates.ts";
import { confirmPayment } from "../dialogs/confirm-payment.ts";
import type { CardButton, CardView } from "./card-view.ts";
import { offerButton, testResult } from "./test-result.ts";

interface Model {
  title: string;
  img: string | null | undefined;
  result: object | undefined;
  settled: boolean;
  canSettle: boolean;
  /** How many spends the card shows. */
  seen: number;
  buttons: CardButton[];
}

export const testCard: CardView<"test", Model> = {
  part: part("chat/test", "chat/test-result", "chat/buttons"),

  model(card) {
    const { actor, title, test, settled } = card.system;
    const ruleset = rulesetOf(test.ruleset);
    const buttons = ruleset ? offersOn(card, game.user).map((offer) => offerButton(ruleset, offer)) : [];
    const canSettle = game.user.isGM && (settled || buttons.length > 0);
    const result = ruleset && testResult(ruleset, test);
    return { title, img: actorAt(actor)?.img, result, settled, canSettle, seen: test.spends.length, buttons };
  },

  clicks: {
    async spend({ card, model: { seen } }, control) {
      const offer = offersOn(card, game.user).find(({ key }) => key === control.dataset.choice);
      if (!offer) throw new Refusal("notOffered");
      const burn = offer.payment.burns !== null;
      if (await confirmPayment(playable(actorAt(card.system.actor)), offer.payment))
        await spend(card, offer.key, { burn, seen });
    },
    settle: ({ card, model }) => settle(card, !model.settled),
  },
};
