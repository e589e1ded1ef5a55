import type { PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { buy, refund } from "../../../play/character/advance.ts";
import { requireLearner } from "../../../play/character/ledger.ts";
import { AWARD_RANGE, awardXp } from "../../../play/character/awards.ts";
import { improve } from "../../../play/character/improve.ts";
import { requirePlayable } from "../../../play/base/checks.ts";
import type { PurchaseKind } from "../../../rules/advancement/advancement-rule.ts";
import { improvementOffer, picksFor } from "../../../rules/advancement/improvements.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { numberField, selectField, textField } from "../../base/fields.ts";
import type { Values } from "../../dialogs/prompt.ts";
import { ask } from "../../dialogs/question.ts";
import { finder } from "../../finder/open.ts";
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
  findPerk({ document: actor }, control) {
    const free = "free" in control.dataset;
    return finder.openFinder({ actor, type: "perk", qualifies: !free, free });
  },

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

/** Asks what an improvement goes to, and buys it. */
async function askImprovement(actor: PlayableActor, { key, free }: { key: string; free: boolean }): Promise<void> {
  const state = requireLearner(actor);
  const { ruleset } = state;
  const { obstacle, price } = improvementOffer(state, key);
  // Better said before the dialog than after it.
  if (obstacle && (!free || obstacle === "improved"))
    throw new Refusal(`advance.${obstacle}`, { xp: term(ruleset, "xp") });
  const rule = state.rule.improvements?.kinds[key] ?? {};
  const { open, count } = picksFor(state, rule);
  const options = open.map((value) => ({
    value,
    label: rule.raises ? actor.system.skillLabel(value) : term(ruleset, `option.${value}`),
  }));
  const isFeature = !rule.raises && !rule.options;
  const names = open.slice(0, count).map((_, index) => `pick${index}`);
  const answer = await ask({
    title: term(ruleset, `improvement.${key}`),
    text: term(ruleset, `hint.improvement.${key}`),
    verb: t("Advance.improve"),
    values: { name: "", ...Object.fromEntries(names.map((name, index) => [name, open[index]])) } as Values,
    fields: (values) =>
      isFeature
        ? [textField("name", t("Common.name"), `${values.name}`)]
        : names.map((name, index) =>
            selectField(
              name,
              t(count > 1 ? "Advance.pickOf" : "Advance.pick", { number: index + 1 }),
              `${values[name]}`,
              options,
            ),
          ),
    answer(values) {
      const picks = names.map((name) => `${values[name]}`);
      if (isFeature && !values.name) throw new Refusal("blank", { label: t("Common.name") });
      if (new Set(picks).size < count) throw new Refusal("advance.twice");
      return { picks, name: `${values.name}`, free, shown: { price } };
    },
  });
  if (answer) await improve(actor, key, answer);
}
