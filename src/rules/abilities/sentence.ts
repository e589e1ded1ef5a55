import { hasNoOtherSide, inForce, MAGIC_POOL, type Ability, type HeldAbility } from "./ability.ts";
import { labelOf, type Setting } from "./choices.ts";
import { costsOf, pointsRange } from "./costs.ts";
import { eventRule } from "./events.ts";
import { kindOf, type AbilityOutcome } from "./outcomes/index.ts";
import { withSign, type Words } from "./words.ts";

type Speech = Words & Setting;

/** What an ability does, as plain text. It is made from what is in force, so it cannot promise what will not happen. */
export function sentenceOf(
  stored: Ability,
  words: Speech,
  { burns, item, ability: held }: Partial<HeldAbility> = {},
): string {
  if (held?.secret && !words.knowsSecrets) return words.t("Ability.secretSentence");
  const { t, list } = words;
  const ability = inForce(stored);
  const clauses = [
    triggerOf(ability, words),
    ability.provided && t("Ability.clause.provided", { text: ability.provided }),
    usesClause(ability, words),
    costClause(ability, words, burns),
    ...testClauses(ability, words),
  ]
    .filter(Boolean)
    .join(t("Ability.clause.joint"));
  const phrases = ability.outcomes.map((outcome) => phraseOf(outcome, ability, words)).filter(Boolean);
  if (item?.givesEffects) phrases.push(t("Ability.does.itemEffects", { who: whoIs("target", ability, words) }));
  return phrases.length > 0
    ? t("Ability.sentence", { clauses, outcomes: list(phrases, "and") })
    : t("Ability.bareSentence", { clauses });
}

function triggerOf({ when, targets, range, orAfter, tags }: Ability, words: Speech): string {
  const { t, list } = words;
  const moment =
    when === "used" ? t(`Ability.trigger.used.${targets}`) : t(`Ability.trigger.${orAfter ? "orAfter" : when}`);
  const trigger = range > 0 ? t("Ability.clause.range", { trigger: moment, range }) : moment;
  const named = (keys: readonly string[], joint: "and" | "or"): string =>
    list(
      keys.map((tag) => labelOf("tags", tag, words)),
      joint,
    );
  // A condition's label is a whole clause, which "not" cannot stand before.
  const hasClause = tags.none.some((tag) => /^(self|other)\./.test(tag));
  const parts = [
    named(tags.all, "and"),
    named(tags.any, "or"),
    tags.none.length > 0 &&
      t(hasClause ? "Ability.clause.unless" : "Ability.clause.none", { tags: named(tags.none, "or") }),
  ].filter(Boolean);
  return parts.length > 0
    ? t("Ability.clause.tags", { trigger, tags: parts.join(t("Ability.clause.tagJoint")) })
    : trigger;
}

function usesClause({ uses }: Ability, words: Speech): string {
  if (!uses) return "";
  const { t } = words;
  const times = t(`Ability.clause.times.${uses.max === "1" ? "one" : "other"}`, { count: uses.max });
  if (uses.back === "recharge") return t("Ability.clause.recharge", { times, face: uses.rechargeOn });
  return uses.back ? t("Ability.clause.uses", { times, back: labelOf("refreshes", uses.back, words) }) : times;
}

function costClause(ability: Ability, { t, list, points, term, ruleset }: Speech, burns: string | undefined): string {
  const { min, max } = pointsRange(ability);
  const isFirstWaived = ability.prices[0]?.pool === MAGIC_POOL && !ruleset.magic;
  const costs = costsOf(ruleset, ability, min).flatMap(({ pool, amount }, index) => {
    const count = index === 0 && !isFirstWaived && max > min ? t("Ability.cost.range", { min, max }) : `${amount}`;
    if (count === "0") return [];
    return burns ? t("Ability.cost.burn", { count, name: term(`attribute.${burns}`) }) : points(pool, count);
  });
  if (ability.action !== "none" && ruleset.combat?.actions) costs.push(t("Ability.cost.action"));
  if (ability.usesUpItem) costs.push(t("Ability.cost.item"));
  if (costs.length === 0) return ability.optional && ability.when !== "used" ? t("Ability.clause.optional") : "";
  return t(`Ability.clause.${ability.repeats ? "costEach" : "cost"}`, { cost: list(costs, "and") });
}

function testClauses(ability: Ability, words: Speech): string[] {
  const { t, term } = words;
  const { test, resist } = ability;
  const clauses: string[] = [];
  if (test) {
    const skill = words.test(test.skill);
    const defence = term(`stat.${test.against}`);
    clauses.push(test.against ? t("Ability.clause.against", { skill, defence }) : t("Ability.clause.test", { skill }));
  }
  if (resist) {
    const name = words.test(resist.skill);
    const skill = resist.modifier ? t("Ability.clause.at", { name, modifier: withSign(resist.modifier) }) : name;
    clauses.push(
      t(`Ability.clause.${resist.half ? "half" : "resist"}`, { skill, who: whoIs("target", ability, words) }),
    );
  }
  return clauses;
}

function phraseOf(outcome: AbilityOutcome, ability: Ability, words: Speech): string {
  const { t, points, ruleset } = words;
  const who = whoIs("to" in outcome ? outcome.to : "self", ability, words);
  const phrase = kindOf(outcome).phrase(outcome, { ...words, who });
  const { min, max } = pointsRange(ability);
  const [cost] = costsOf(ruleset, ability, min);
  if (!("each" in outcome && outcome.each) || !cost || max === min) return phrase;
  return t("Ability.does.each", { phrase, cost: points(cost.pool, `${Math.max(min, 1)}`) });
}

function whoIs(to: "self" | "target", ability: Ability, { t }: Words): string {
  const isSelf = to === "self" || hasNoOtherSide(ability);
  return t(`Ability.who.${isSelf ? "self" : eventRule(ability.when).other}`);
}
