import { t, term } from "../../i18n.ts";
import { undoTransfer } from "../../play/inventory/actions.ts";
import { rulesetFor } from "../../play/inventory/holders.ts";
import { worldRuleset } from "../../settings.ts";
import { part } from "../base/templates.ts";
import type { CardView } from "./card-view.ts";

const GOODS_SHOWN = 6;

export const transferCard: CardView<"transfer"> = {
  part: part("inventory/transfer-card"),

  model({ system }) {
    const { from, to, goods, money, undone, receiver } = system;
    const more = goods.length - GOODS_SHOWN;
    return {
      title: t("Transfer.route", { from: from.name, to: to.name }),
      goods: goods.slice(0, GOODS_SHOWN).map(({ name, img, quantity, contents }) => ({
        name,
        img,
        quantity,
        note: contents.length > 0 ? t("Transfer.withContents") : "",
      })),
      more: more > 0 ? t("Transfer.more", { count: more }) : "",
      money: money > 0 && { amount: money, label: term(receiver ? rulesetFor(receiver) : worldRuleset(), "money") },
      undone,
      undoable: !undone && receiver?.isOwner === true && system.isIntact,
    };
  },

  clicks: { undo: ({ card }) => undoTransfer(card) },
};
