import type * as v from "valibot";
import { changesOf } from "../../../compat/effect-changes.ts";
import { numbersOfItem, usesX } from "../../../data/item/item-numbers.ts";
import { t } from "../../../i18n.ts";
import type { Figures } from "../../../play/inventory/acquire.ts";
import { choicesOf, labelOf } from "../../../rules/abilities/choices.ts";
import { DAMAGE_TAKEN_PREFIX, IMMUNITY_PREFIX } from "../../../rules/creature/effect-keys.ts";
import type { Ruleset } from "../../../rules/games/ruleset.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { abilityWords } from "../../abilities/words.ts";
import { numberField, selectField } from "../../base/fields.ts";
import { ask } from "../../dialogs/question.ts";

type Answer = v.InferInput<typeof Figures>;

/** Asks for a perk's number or its type of damage. It is undefined for an item that takes neither, and null on Cancel. */
export async function askFigures(item: Item.Implementation, ruleset: Ruleset): Promise<Answer | null | undefined> {
  if (!item.isType("perk") || item.actor) return undefined;
  const [title, verb] = [item.name, t("Common.add")];
  const [change] = item.effects.contents.flatMap(changesOf);
  if (!item.system.asksType || !change) {
    if (!usesX(item)) return undefined;
    return ask({
      title,
      verb,
      values: { amount: numbersOfItem(item).X ?? 0 },
      fields: ({ amount }) => [numberField("amount", t("Item.ownNumber"), amount, LIMITS.amount)],
      answer: ({ amount }) => ({ amount }),
    });
  }
  const words = abilityWords(ruleset);
  const isImmunity = change.value === "immune";
  const optionsOf = (set: "guarded" | "conditions", prefix: string): { value: string; label: string }[] =>
    choicesOf(set, words).map((key) => ({
      value: prefix + key,
      label: labelOf(set, key, words).replace(/^./u, (first) => first.toUpperCase()),
    }));
  const options = [
    ...optionsOf("guarded", DAMAGE_TAKEN_PREFIX),
    ...(isImmunity ? optionsOf("conditions", IMMUNITY_PREFIX) : []),
  ];
  const extras = { optional: true, placeholder: t(`Effect.guard.${change.value === "double" ? "double" : "half"}`) };
  return ask({
    title,
    verb,
    values: { key: change.key, amount: null as number | null },
    fields: ({ key, amount }) => [
      selectField("key", t("Ability.field.type"), key, options),
      ...(isImmunity ? [] : [numberField("amount", t("Effect.amount"), amount, { ...LIMITS.amount, min: 1 }, extras)]),
    ],
    answer({ key, amount }) {
      const figures = [options.find(({ value }) => value === key)?.label, amount].filter(Boolean).join(", ");
      return { name: `${item.name} (${figures})`, keys: [key], ...(amount !== null && { amount }) };
    },
  });
}
