import type { Ruleset } from "../games/ruleset.ts";
import { hasNoOtherSide, MAIN_FIELDS, PARTS, type Ability } from "./ability.ts";
import { choicesOf, labelOf, type Setting } from "./choices.ts";
import { pointsRange } from "./costs.ts";
import { appliesAt } from "./events.ts";
import type { Described, Fields } from "./fields.ts";
import { kindOf } from "./outcomes/index.ts";
import type { Words } from "./words.ts";

/** One field of an ability, at a path such as `outcomes.0.amount`. */
export interface FormField extends Described {
  readonly path: string;
  readonly name: string;
  readonly value: unknown;
  /** The record that it is a field of. */
  readonly group: Readonly<Record<string, unknown>>;
}

/** The fields that mean something as the ability now stands. The editor draws these, and `problemsOf` checks them. */
export function formOf(ability: Ability, ruleset: Ruleset): FormField[] {
  const { when, tags, prices, uses, test, resist, outcomes } = ability;
  const { min, max } = pointsRange(ability);
  const isAlone = hasNoOtherSide(ability);
  const unused = Object.keys(MAIN_FIELDS).filter((name) => !appliesAt(name, when));
  return [
    ...fieldsOf("", MAIN_FIELDS, ability, [...unused, isAlone && "range"]),
    ...fieldsOf("tags.", PARTS.tags.entries, tags),
    ...prices.flatMap((price, index) =>
      fieldsOf(`prices.${index}.`, PARTS.prices.entries, price, [index > 0 && "upTo"]),
    ),
    ...fieldsOf("uses.", PARTS.uses.entries, uses, [uses?.back !== "recharge" && "rechargeOn"]),
    ...fieldsOf("test.", PARTS.test.entries, appliesAt("test", when) ? test : null, [
      (isAlone || !ruleset.combat?.against) && "against",
    ]),
    ...fieldsOf("resist.", PARTS.resist.entries, appliesAt("resist", when) && !isAlone ? resist : null),
    ...outcomes.flatMap((outcome, index) => {
      const kind = kindOf(outcome);
      const hidden = [isAlone && "to", max === min && "each", ...(kind.hides?.(outcome, ruleset, when) ?? [])];
      return fieldsOf(`outcomes.${index}.`, kind.fields, outcome, hidden);
    }),
  ];
}

function fieldsOf(
  prefix: string,
  fields: Fields,
  group: FormField["group"] | null,
  hidden: readonly (string | false)[] = [],
): FormField[] {
  return Object.entries(fields).flatMap(([name, { control, blank }]) =>
    group && !hidden.includes(name) ? [{ path: prefix + name, name, control, blank, value: group[name], group }] : [],
  );
}

export function fieldLabel({ name }: FormField, { t }: Words): string {
  return t(`Ability.field.${name}`);
}

export function kindLabel(kind: Ability["outcomes"][number]["kind"], { t }: Words): string {
  return t(`Ability.kind.${kind}`);
}

/** What a list offers. A stored key that this game lacks stays in it, so that opening the form changes nothing. */
export function optionsOf({ control, value }: FormField, words: Words & Setting): { value: string; label: string }[] {
  const { t } = words;
  if (control.type === "option")
    return control.options.map((each) => ({ value: each, label: t(`Ability.option.${each}`) }));
  if (control.type !== "key" && control.type !== "keys") return [];
  const stored = [value as string | string[]].flat().filter(Boolean);
  const keys = new Set([...choicesOf(control.of, words), ...stored]);
  return [...keys].map((key) => ({ value: key, label: labelOf(control.of, key, words) }));
}
