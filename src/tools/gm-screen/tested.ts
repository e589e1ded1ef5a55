import type { Option } from "../../apps/base/fields.ts";
import type { PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import type { TestRequest } from "../../play/cards/questions.ts";
import { allAttributes } from "../../rules/creature/attribute-tree.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";

/** The game's skills by their keys, and any that one of these actors has added by its name. */
export function skillOptions(actors: readonly PlayableActor[]): Option[] {
  const labels = new Map<string, string>();
  for (const { system } of actors) {
    for (const [key, { label }] of Object.entries(system.skills)) labels.set(label ?? key, system.skillLabel(key));
  }
  return [...labels].map(([value, label]) => ({ value, label })).toSorted((a, b) => a.label.localeCompare(b.label));
}

export function attributeOptions(ruleset: Ruleset): Option[] {
  return Object.keys(allAttributes(ruleset)).map((value) => ({ value, label: term(ruleset, `attribute.${value}`) }));
}

/** All that these actors of one game can test, in one list. `testOf` reads a value back. */
export function testOptions(ruleset: Ruleset, actors: readonly PlayableActor[]): Option[] {
  const marked = (kind: string, options: Option[]): Option[] =>
    options.map(({ value, label }) => ({ value: `${kind} ${value}`, label }));
  return [...marked("skill", skillOptions(actors)), ...marked("attribute", attributeOptions(ruleset))];
}

export function testOf(value: string): Pick<TestRequest, "skill" | "attribute"> {
  const key = value.slice(value.indexOf(" ") + 1);
  return value.startsWith("skill") ? { skill: key } : { attribute: key };
}

/** The value, if it is among the options, and otherwise the first of them. */
export function among(options: readonly Option[], value: string | undefined): string {
  return `${(options.find((option) => option.value === value) ?? options[0])?.value ?? ""}`;
}
