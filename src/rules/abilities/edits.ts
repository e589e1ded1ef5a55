import * as v from "valibot";
import { isBetterLower, readEffectWord, takesNoValue } from "../creature/effect-keys.ts";
import { negated } from "../text/negated.ts";
import { canBeResisted, canStay, isUsable, LIST_LIMIT, MAGIC_POOL, newAbility, type Ability } from "./ability.ts";
import { Branch } from "./branch.ts";
import { choicesOf } from "./choices.ts";
import { appliesAt } from "./events.ts";
import { formOf } from "./form.ts";
import type { KindName } from "./outcomes/index.ts";
import { effort, type RecipeItem } from "./recipes.ts";

/** The parts that an ability may have or lack as a whole. */
export type PartName = "prices" | "uses" | "test" | "resist" | "ends" | "area" | "zone";

/** A copy with one field changed, by its path in `formOf`. One of a part that has gone meanwhile changes nothing. */
export function withField(ability: Ability, path: string, value: unknown): Ability {
  const copy = structuredClone(ability);
  const steps = path.split(".");
  const name = steps.pop() ?? "";
  type Group = Record<string, unknown> | null | undefined;
  // An outcome has no "if" until one of its fields is set.
  const outcome = steps.at(-1) === "if" ? copy.outcomes[Number(steps[1])] : undefined;
  if (outcome) outcome.if ??= v.parse(Branch, {});
  const group = steps.reduce((outer: Group, step) => outer?.[step] as Group, copy);
  if (!group || !(name in group)) return ability;
  // Boon means nothing to armor, nor half to a test.
  const word = name === "key" && readEffectWord(group.key as string, group.value as string);
  if (word && (takesNoValue(group.key as string) || !readEffectWord(value as string, word))) delete group.value;
  else if (name === "key") group.value = valueUnder(value as string, group as { key: string; value: string });
  if (word && !("value" in group) && isBetterLower(value as string)) group.value = "-1";
  group[name] = value;
  if (outcome?.if?.on === "usual") delete outcome.if;
  return newAbility(copy);
}

/** The value that still helps, or still harms, under another key. What helps as armor would harm as damage taken. */
export function valueUnder(newKey: string, { key, value }: { key: string; value: string }): string {
  if (isBetterLower(newKey) === isBetterLower(key) || value.trim() === "") return value;
  const word = readEffectWord(key, value);
  if (!word) return negated(value);
  return word === "boon" ? "bane" : word === "bane" ? "boon" : value;
}

/** A copy without a part, such as `uses`, or without one entry of a list, such as `outcomes.1`. */
export function without(ability: Ability, path: string): Ability {
  const [part = "", index] = path.split(".");
  const isList = part === "prices" || part === "outcomes" || part === "ends";
  return withField(ability, part, isList ? ability[part].filter((_, at) => at !== Number(index)) : null);
}

export function addableParts(ability: Ability): PartName[] {
  const { when, prices, uses, test, resist } = ability;
  const isOpen: Record<PartName, boolean> = {
    prices: prices.length < LIST_LIMIT,
    uses: !uses,
    test: !test && appliesAt("test", when),
    resist: !resist && canBeResisted(ability),
    ends:
      ability.ends.length < LIST_LIMIT &&
      (isUsable(ability) || ability.outcomes.some((outcome) => "duration" in outcome)),
    area: !ability.area && appliesAt("area", when),
    zone: !ability.zone && canStay(ability),
  };
  return (Object.keys(isOpen) as PartName[]).filter((part) => isOpen[part]);
}

export function withPart(ability: Ability, part: PartName, item: RecipeItem): Ability {
  if (part === "ends") {
    const [price] = withPart({ ...ability, prices: [] }, "prices", item).prices;
    const skill = ability.resist?.skill ?? choicesOf("tests", item)[0];
    return withField(ability, part, [
      ...ability.ends,
      { until: ability.resist ? "passed" : "event", skill, pool: price?.pool },
    ]);
  }
  // Its outcomes then go to those who are caught, and stay so if the area is removed.
  if (part === "area") return withField({ ...ability, targets: "several" }, part, {});
  if (part === "zone") return withField(ability, part, { duration: "3" });
  if (part !== "prices") return withChoicesMade(withField(ability, part, {}), part, item);
  const [price = {}] = item.type === "spell" && item.ruleset.magic ? [{ pool: MAGIC_POOL }] : (effort(item) ?? []);
  return withChoicesMade(withField(ability, part, [...ability.prices, price]), `prices.${ability.prices.length}`, item);
}

export function withOutcome(ability: Ability, kind: KindName, item: RecipeItem): Ability {
  const { outcomes } = ability;
  return withChoicesMade(withField(ability, "outcomes", [...outcomes, { kind }]), `outcomes.${outcomes.length}`, item);
}

/** Each list of a new part starts at its first entry, so that the sentence has no gap. */
function withChoicesMade(ability: Ability, part: string, { ruleset }: RecipeItem): Ability {
  return formOf(ability, ruleset).reduce((made, { path, control, blank, value }) => {
    const isUnchosen = path.startsWith(`${part}.`) && control.type === "key" && !blank && value === "";
    return isUnchosen ? withField(made, path, choicesOf(control.of, { ruleset })[0] ?? "") : made;
  }, ability);
}
