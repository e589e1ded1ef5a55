import { hasNoOtherSide, inForce, MAGIC_POOL, otherSideOf, type Ability, type HeldAbility } from "./ability.ts";
import { outlivesResistance } from "./branch.ts";
import { labelOf, type Setting } from "./choices.ts";
import { costsOf, pointsRange } from "./costs.ts";
import type { Ending } from "./ending.ts";
import { kindOf, type AbilityOutcome } from "./outcomes/index.ts";
import { withSign, type Words } from "./words.ts";
import { alternativesIn } from "./alternatives.ts";
import { withFormulas } from "./own-numbers.ts";
import { spokenFormula } from "./typed.ts";

type Speech = Words & Setting;

/** What an ability does, as plain text. It is made from what is in force, so it cannot promise what will not happen. */
export function sentenceOf(
  stored: Ability,
  words: Speech,
  { burns, item, ability: held }: Partial<HeldAbility> = {},
): string {
  if (held?.secret && !words.knowsSecrets) return words.t("Ability.secretSentence");
  const { t, list } = words;
  const ability = withFormulas(inForce(stored), (text) => spokenFormula(text, words));
  const clauses = [
    triggerOf(ability, words),
    ability.provided && t("Ability.clause.provided", { text: ability.provided }),
    usesClause(ability, words),
    costClause(ability, words, burns),
    ...testClauses(ability, words),
  ]
    .filter(Boolean)
    .join(t("Ability.clause.joint"));
  // A reminder is the author's own sentence, and would not fit into a list with ours.
  const isAside = (outcome: AbilityOutcome): boolean =>
    outcome.kind === "reminder" && !outcome.if && ability.outcomes.length > 1;
  const asides = ability.outcomes
    .filter(isAside)
    .flatMap((outcome) => phraseOf(outcome, ability, words) || [])
    .map((text) => t("Ability.aside", { text: text.replace(/^./u, (first) => first.toUpperCase()) }))
    .join("");
  const phrases = ability.outcomes.flatMap((outcome) => {
    const phrase = !isAside(outcome) && phraseOf(outcome, ability, words);
    return phrase ? withBranch(phrase, outcome, ability, words) : [];
  });
  if (item?.givesEffects) phrases.push(t("Ability.does.itemEffects", { who: whoIs("target", ability, words) }));
  const [all, endings] = [list(phrases, "and"), ability.ends.map((ending) => endingClause(ending, ability, words))];
  const outcomes = endings.length > 0 ? t("Ability.until.all", { phrase: all, endings: list(endings, "or") }) : all;
  return (
    (phrases.length > 0 ? t("Ability.sentence", { clauses, outcomes }) : t("Ability.bareSentence", { clauses })) +
    asides
  );
}

function triggerOf({ when, whose, within, targets, range, orAfter, tags, area }: Ability, words: Speech): string {
  const { t, list } = words;
  const other = t(`Ability.whose.${whose === "foe" ? "foe" : "ally"}`);
  const who = within > 0 ? t("Ability.clause.range", { trigger: other, range: within }) : other;
  const moment = area
    ? t(`Ability.trigger.area.${area.shape}`, area)
    : whose !== "own"
      ? t(`Ability.watch.${when}`, { who })
      : when === "used"
        ? t(`Ability.trigger.used.${targets}`)
        : t(`Ability.trigger.${orAfter ? "orAfter" : when}`);
  const trigger = range > 0 ? t("Ability.clause.range", { trigger: moment, range }) : moment;
  const named = (keys: readonly string[], joint: "and" | "or"): string =>
    list(
      keys.map((tag) => labelOf("tags", tag, words)),
      joint,
    );
  // A condition's label is a whole clause, which "not" cannot stand before.
  const isClause = (tag: string): boolean => /^(self|other)(Is)?\./.test(tag);
  const hasClause = tags.none.some(isClause);
  const [plain, states] = [tags.all.filter((tag) => !isClause(tag)), tags.all.filter(isClause)];
  const parts = [
    list(
      alternativesIn(plain, words.ruleset).map((set, _, sets) =>
        set.length > 1 && sets.length > 1 ? t("Ability.clause.either", { tags: named(set, "or") }) : named(set, "or"),
      ),
      "and",
    ),
    states.length > 0 && t("Ability.clause.while", { tags: named(states, "and") }),
    tags.any.length > 0 && tags.any.every(isClause)
      ? t("Ability.clause.while", { tags: named(tags.any, "or") })
      : named(tags.any, "or"),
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
    const skill = testPhrase(test, words);
    const defence = term(`stat.${test.against}`);
    if (!resist?.contest)
      clauses.push(
        test.against ? t("Ability.clause.against", { skill, defence }) : t("Ability.clause.test", { skill }),
      );
  }
  if (resist) {
    const { half, contest } = resist;
    const isOpen = ability.outcomes.some(outlivesResistance);
    const key = contest ? (isOpen ? "contest" : "winContest") : isOpen ? "tests" : half ? "half" : "resist";
    const [skill, own] = [
      testPhrase({ ...resist, ...(contest && { dc: "" }) }, words),
      test ? testPhrase(test, words) : "",
    ];
    clauses.push(t(`Ability.clause.${key}`, { skill, own, who: whoIs("target", ability, words) }));
  }
  return clauses;
}

function testPhrase(
  { skill, modifier, dc }: Pick<NonNullable<Ability["test"]>, "skill" | "modifier" | "dc">,
  words: Speech,
): string {
  const { t, ruleset } = words;
  const plain = words.test(skill);
  const name = modifier ? t("Ability.clause.at", { name: plain, modifier: withSign(modifier) }) : plain;
  return dc && ruleset.mechanic.aim === "over" ? t("Ability.clause.dc", { name, dc }) : name;
}

function endingClause(
  { until, when, all, tries, skill, pool, amount }: Ending,
  ability: Ability,
  words: Speech,
): string {
  const { t, list, points, ruleset } = words;
  const isOwn =
    ability.outcomes.length > 0 &&
    ability.outcomes.every((each) => !("duration" in each) || ("to" in each && each.to === "self"));
  const person = isOwn || hasNoOtherSide(ability) ? "you" : "they";
  if (until === "again") return t("Ability.until.again");
  if (until === "passed") return t(`Ability.until.passed.${person}.${tries}`, { skill: words.test(skill) });
  if (until === "unpaid")
    return t("Ability.until.unpaid", {
      cost: points((pool === MAGIC_POOL && ruleset.magic?.pool) || pool, `${amount}`),
    });
  const trigger = t(`Ability.until.${person}.${when}`);
  const tags = list(
    all.map((tag) => labelOf("tags", tag, words)),
    "and",
  );
  return all.length > 0 ? t("Ability.clause.tags", { trigger, tags }) : trigger;
}

/** An outcome's phrase with its "if". Where one happens though the target resists, each of the others says that it does not. */
function withBranch(phrase: string, outcome: AbilityOutcome, { resist, outcomes }: Ability, { t }: Words): string {
  const { on = "usual", ...numbers } = outcome.if ?? {};
  const how = resist?.contest ? "contest" : "test";
  if (on === "die")
    return t(`Ability.if.${outcome.if?.from === outcome.if?.through ? "face" : "die"}`, { phrase, ...numbers });
  if (on !== "usual") return t(`Ability.if.${how}.${on}`, { phrase, ...numbers });
  if (!resist || !("to" in outcome) || !outcomes.some(outlivesResistance)) return phrase;
  return t(`Ability.if.${how}.${resist.half && outcome.kind === "damage" ? "half" : "usual"}`, { phrase });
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
  return t(`Ability.who.${isSelf ? "self" : otherSideOf(ability)}`);
}
