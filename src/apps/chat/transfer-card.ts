import { moneyText, t, term } from "../../i18n.ts";
import { onDemand } from "../../on-demand.ts";
import { canHandBack } from "../../play/inventory/hand-back.ts";
import { rulesetFor } from "../../play/inventory/holders.ts";
import { routeOf } from "../../play/inventory/receipt.ts";
import { worldRuleset } from "../../settings.ts";
import type { CardView, Heading } from "./card-view.ts";

const { undoTransfer } = onDemand(() => import("../../play/inventory/actions.ts"));

const GOODS_SHOWN = 6;

interface TransferModel extends Heading {
  goods: { name: string; img: string; quantity: number; note: string }[];
  more: string;
  money: { amount: number; label: string } | false;
  price: string;
}

export const transferCard: CardView<"transfer", TransferModel> = {
  template: "transfer",
  dependsOn: ({ system }) => [system.from.uuid, system.to.uuid],

  model(card) {
    const { system } = card;
    const { goods, money, price, undone, receiver } = system;
    const ruleset = receiver ? rulesetFor(receiver) : worldRuleset();
    const more = goods.length - GOODS_SHOWN;
    return {
      title: routeOf(system, game.user),
      goods: goods.slice(0, GOODS_SHOWN).map(({ name, img, quantity, contents }) => ({
        name,
        img,
        quantity,
        note: contents.length > 0 ? t("Transfer.withContents") : "",
      })),
      more: more > 0 ? t("Transfer.more", { count: more }) : "",
      money: money > 0 && { amount: money, label: term(ruleset, "money") },
      price: price > 0 ? t("Shop.paid", { money: moneyText(ruleset, price) }) : "",
      undone,
      canUndo: canHandBack(card),
    };
  },

  clicks: { undo: ({ card }) => undoTransfer(card) },
};
