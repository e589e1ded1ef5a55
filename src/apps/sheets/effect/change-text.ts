import type { EffectChange } from "../../../compat/effect-changes.ts";
import { readModifierValue } from "../../../data/actor/effect-modifiers.ts";
import { t, term } from "../../../i18n.ts";
import { allAttributes } from "../../../rules/creature/attribute-tree.ts";
import { TEST_KEY_PREFIX } from "../../../rules/creature/effect-keys.ts";
import type { Ruleset } from "../../../rules/games/ruleset.ts";
import { signed } from "../../../rules/text/numerals.ts";
import { readTypedNumber } from "../../../rules/text/typed-number.ts";
import { modifierText } from "../../words.ts";

export const SCORE_CHANGE_TYPES = ["add", "multiply", "upgrade", "downgrade", "override"];

/** Every key that an effect may target, with its name. */
export function effectTargets(ruleset: Ruleset, actor: Actor.Implementation | null): Map<string, string> {
  const targets = new Map<string, string>();
  const named = (kind: string, key: string): string => term(ruleset, `${kind}.${key}`);
  for (const key of Object.keys(ruleset.attributes)) {
    targets.set(`system.attributes.${key}.score`, t("Effect.target.score", { name: named("attribute", key) }));
  }
  for (const key of Object.keys(ruleset.pools).filter((pool) => !ruleset.pools[pool]?.counter)) {
    targets.set(`system.adjust.${key}`, t("Effect.target.pool", { name: named("pool", key) }));
  }
  for (const key of Object.keys(ruleset.stats)) targets.set(`system.adjust.${key}`, named("stat", key));

  targets.set(`${TEST_KEY_PREFIX}all`, t("Effect.target.allTests"));
  const system = actor?.isCreature() ? actor.system : null;
  const tested = [
    ...Object.keys(allAttributes(ruleset)).map((key) => [key, named("attribute", key)] as const),
    ...Object.keys(system?.skills ?? ruleset.skills).map(
      (key) => [key, system?.skillLabel(key) ?? named("skill", key)] as const,
    ),
  ];
  for (const [key, name] of tested) targets.set(`${TEST_KEY_PREFIX}${key}`, t("Effect.target.tests", { name }));
  return targets;
}

/** What a change does to its target: "+2", "at least 14", "boon". */
export function describeChange(ruleset: Ruleset, { key, type, value }: EffectChange): string {
  if (key.startsWith(TEST_KEY_PREFIX)) {
    const modifier = readModifierValue(value);
    return modifier === null ? t("Effect.unreadable", { value }) : modifierText(ruleset, modifier);
  }
  const number = readTypedNumber(value);
  if (type === "add" && number !== null) return signed(number);
  return SCORE_CHANGE_TYPES.includes(type) ? `${t(`Effect.type.${type}`)} ${value}` : value;
}
