import type { PlayableActor } from "../../documents/actor.ts";
import { term } from "../../i18n.ts";
import type { TestRequest } from "../../play/test-request.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { allAttributes } from "../../rules/tree.ts";
import type { Option } from "../base/fields.ts";

/** The game's skills, and any that one of these actors has added. */
export function skillOptions(actors: readonly PlayableActor[]): Option[] {
  const holders = new Map(
    actors.flatMap(({ system }) => Object.keys(system.skills).map((key) => [key, system] as const)),
  );
  return [...holders]
    .map(([value, system]) => ({ value, label: system.skillLabel(value) }))
    .toSorted((a, b) => a.label.localeCompare(b.label));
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
