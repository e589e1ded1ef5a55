import type { PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { requireLearner } from "../../../play/character/advance.ts";
import { improve } from "../../../play/character/improve.ts";
import { Refusal } from "../../../play/commands/refusal.ts";
import { improvementOffer, picksFor } from "../../../rules/advancement/improvements.ts";
import { selectField, textField } from "../../base/fields.ts";
import type { Values } from "../../dialogs/prompt.ts";
import { ask } from "../../dialogs/question.ts";

/** Asks what an improvement goes to, and buys it. */
export async function askImprovement(
  actor: PlayableActor,
  { key, free }: { key: string; free: boolean },
): Promise<void> {
  const state = requireLearner(actor);
  const { ruleset } = state;
  const { obstacle } = improvementOffer(state, key);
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
      return { picks, name: `${values.name}`, free };
    },
  });
  if (answer) await improve(actor, key, answer);
}
