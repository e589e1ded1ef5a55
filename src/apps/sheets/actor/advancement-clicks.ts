import { t, term } from "../../../i18n.ts";
import { AWARD_RANGE, awardXp, buy, refund } from "../../../play/character/advance.ts";
import { requirePlayable } from "../../../play/commands/refusal.ts";
import type { PurchaseKind } from "../../../rules/advancement/advancement-rule.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { numberField, textField } from "../../base/fields.ts";
import { openSheet } from "../../base/open-sheet.ts";
import { ask } from "../../dialogs/question.ts";
import { askImprovement } from "./ask-improvement.ts";
import type { CreatureSheet } from "./creature-sheet.ts";

export const ADVANCEMENT_CLICKS: Record<string, Click<CreatureSheet>> = {
  async buy({ document: actor }, control) {
    const kind = dataOf(control, "kind") as PurchaseKind | "improvement";
    const choice = { key: dataOf(control, "choice"), free: "free" in control.dataset };
    if (kind === "improvement") await askImprovement(requirePlayable(actor), choice);
    else await buy(actor, { kind, ...choice });
  },
  gainLevel: (sheet) => sheet.saveField("system.level", sheet.creature.system.level + 1),
  refund: ({ document: actor }, control) => refund(actor, dataOf(control, "choice")),
  openPerk: async (_, control) =>
    openSheet((await foundry.utils.fromUuid(dataOf(control, "choice"))) as Item.Implementation | null),

  async awardXp({ document: actor }) {
    const { ruleset } = requirePlayable(actor).system.creature;
    const xp = term(ruleset, "xp");
    const award = await ask({
      title: t("Advance.award", { xp }),
      text: t("Advance.awardHint", { name: actor.name, xp }),
      verb: t("Advance.award", { xp }),
      values: { amount: ruleset.advancement?.prices.skill ? 100 : 1, reason: "" },
      fields: ({ amount, reason }) => [
        numberField("amount", xp, amount, AWARD_RANGE),
        textField("reason", t("Advance.reason"), reason),
      ],
      answer: (values) => values,
    });
    if (award) await awardXp(actor, award.amount, award.reason);
  },
};
