import { t } from "../../i18n.ts";
import { AWARD_RANGE, awardXp, buy, refund } from "../../play/advance.ts";
import type { PurchaseKind } from "../../rules/advancement-rule.ts";
import { dataOf, type Click } from "../base/clicks.ts";
import { numberField, textField } from "../base/fields.ts";
import { openSheet } from "../base/open-sheet.ts";
import { ask } from "../dialogs/question.ts";
import type { CreatureSheet } from "./creature-sheet.ts";

export const ADVANCEMENT_CLICKS: Record<string, Click<CreatureSheet>> = {
  buy: ({ document: actor }, control) =>
    buy(actor, {
      kind: dataOf(control, "kind") as PurchaseKind,
      key: dataOf(control, "choice"),
      free: "free" in control.dataset,
    }),
  refund: ({ document: actor }, control) => refund(actor, dataOf(control, "choice")),
  openPerk: async (_, control) =>
    openSheet((await foundry.utils.fromUuid(dataOf(control, "choice"))) as Item.Implementation | null),

  async awardXp({ document: actor }) {
    const award = await ask({
      title: t("Advance.award"),
      text: t("Advance.awardHint", { name: actor.name }),
      verb: t("Advance.award"),
      values: { amount: 100, reason: "" },
      fields: ({ amount, reason }) => [
        numberField("amount", t("Advance.xp"), amount, AWARD_RANGE),
        textField("reason", t("Advance.reason"), reason),
      ],
      answer: (values) => values,
    });
    if (award) await awardXp(actor, award.amount, award.reason);
  },
};
