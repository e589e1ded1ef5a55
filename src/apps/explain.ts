import { changesOf } from "../compat/effect-changes.ts";
import type { PlayableActor } from "../data/types.ts";
import { hasTerm, t, term } from "../i18n.ts";
import { gainedBy } from "../rules/advancement/advancement.ts";
import { allAttributes, partsOf } from "../rules/creature/attribute-tree.ts";
import type { Creature, NumberStep } from "../rules/creature/creature.ts";
import type { Ruleset } from "../rules/games/ruleset.ts";
import { standingOf } from "../rules/games/standing.ts";
import { isAddedKey } from "../rules/house-rules/additions.ts";
import type { TestSetup } from "../rules/tests/test.ts";
import { describeFormula } from "../rules/text/formula.ts";
import { signed } from "../rules/text/numerals.ts";
import { baseText } from "./base-text.ts";
import { describeChange } from "./sheets/effect/change-text.ts";
import { standingNotes } from "./standing-notes.ts";
import { modifierAmount, modifierLabel, phrase, ratingText, sourceLabel } from "./words.ts";

/** "Health 30 = 5 × END 6", then a line for each thing that changed it. */
export function explainNumber(actor: PlayableActor, kind: "pool" | "stat", key: string): string {
  const { creature } = actor.system;
  const { ruleset } = creature;
  const rule = (kind === "pool" ? ruleset.pools : ruleset.stats)[key];
  if (!rule) return "";
  const label = term(ruleset, `${kind}.${key}`);
  const fixed = creature.state.overrides[key] ?? null;
  const value = creature.number(key);
  const origins = actor.system.originNumbers(ruleset).filter((each) => each.key === key);
  const start = origins.find(({ sets }) => sets);
  const base = fixed ?? start?.value ?? creature.evaluate(rule.formula);
  const usual = start
    ? t("Origin.start", { name: start.name, formula: start.formula })
    : explainFormula(creature, rule.formula);
  const worked = fixed === null ? usual : t(rule.entered ? "Explain.entered" : "Explain.fixed");
  const gained = gainedBy(actor.system.ledger, key);
  const changes = [
    ...origins.filter(({ sets }) => !sets).map((each) => `${each.name}: ${signed(each.value)}`),
    ...(rule.trained && creature.state.trained?.[key]
      ? [`${t("Traits.trained")}: ${signed(creature.evaluate(rule.trained))}`]
      : []),
    ...(gained ? [`${t("Advance.improvements")}: ${signed(gained)}`] : []),
    ...effectLines(actor, `system.adjust.${key}`),
    ...creature
      .steps(key)
      .map((step) => `${creature.effectNameFor(step.source) ?? sourceLabel(ruleset, step.source)}: ${stepText(step)}`),
  ];
  return [
    worked === `${base}` ? `${label} ${base}` : `${label} ${base} = ${worked}`,
    ...changes,
    ...(changes.length > 0 || value !== base ? [t("Explain.total", { value })] : []),
    ...(hasTerm(ruleset, `hint.${kind}.${key}`) ? [term(ruleset, `hint.${kind}.${key}`)] : []),
    ...(fixed === null && !start ? standingNotes(ruleset, `${kind}s/${key}`, rule.standing) : []),
  ].join("\n");
}

/** Attributes go by their labels, which a house rule may have changed. */
export function explainFormula({ ruleset, lookup }: Creature, text: string): string {
  const attributes = Object.entries(allAttributes(ruleset));
  return describeFormula(text, lookup, (name) => {
    const [key] = attributes.find(([, rule]) => rule.name === name) ?? [];
    return key ? term(ruleset, `attribute.${key}`) : isAddedKey(name) ? term(ruleset, `stat.${name}`) : name;
  });
}

export function explainAttribute(actor: PlayableActor, key: string): string {
  const { creature } = actor.system;
  const { ruleset } = creature;
  const name = term(ruleset, `attribute.${key}`);
  const { score, bonus } = creature.attributes[key] ?? { score: 0, bonus: 0 };
  const { abbreviation } = ruleset.attributes[key] ?? {};
  if (abbreviation === undefined) {
    const parts = partsOf(ruleset, key).map(
      (part) => `${term(ruleset, `attribute.${part}`)} ${creature.attributes[part]?.score}`,
    );
    return [
      `${name} ${score} = ${parts.join(" + ")}`,
      ...standingNotes(ruleset, "groups", standingOf(ruleset, "groups")),
    ].join("\n");
  }
  const offsets = actor.items.contents.flatMap((item) => {
    const offset = item.isType("ancestry") ? item.system.offsets[key] : 0;
    return offset ? [`${item.name}: ${signed(offset)}`] : [];
  });
  const { tier, tierShift } = actor.system;
  const switched = tierShift ? [`${term(creature.ruleset, `tier.${tier}`)}: ${signed(tierShift)}`] : [];
  const changes = [...offsets, ...switched, ...effectLines(actor, `system.attributes.${key}.score`)];
  const stored = `${name} ${actor.system.asPayer(creature).storedScores[key]}`;
  if (!hasBonuses(ruleset)) return [stored, ...changes].join("\n");
  return [
    ...(changes.length > 0 ? [stored, ...changes] : []),
    `${abbreviation} ${bonus} = ${describeFormula(
      creature.ruleset.scores.bonus,
      () => score,
      () => name,
    )}`,
    ...standingNotes(ruleset, "scores/bonus", standingOf(ruleset, "scores.bonus")),
  ].join("\n");
}

/** In some games a score is its own bonus. */
export function hasBonuses({ scores }: Ruleset): boolean {
  return scores.bonus !== "score";
}

export function explainTest(ruleset: Ruleset, setup: TestSetup): string {
  const modifiers = ruleset.mechanic
    .counted(setup.modifiers)
    .map((modifier) => `${modifierLabel(ruleset, modifier)}: ${modifierAmount(ruleset, modifier)}`);
  const base = phrase(ruleset, "Explain.targetNumber", {
    value: ratingText(ruleset, setup.score + setup.training),
    base: baseText(ruleset, setup),
  });
  const total =
    modifiers.length > 0 ? [t("Explain.total", { value: ratingText(ruleset, ruleset.mechanic.rating(setup)) })] : [];
  return [base, ...modifiers, ...total].join("\n");
}

export function effectLines(actor: PlayableActor, key: string): string[] {
  return actor.appliedEffects.flatMap((effect) =>
    changesOf(effect)
      .filter((change) => change.key === key)
      .map((change) => `${effect.name}: ${describeChange(actor.system.creature.ruleset, change, actor)}`),
  );
}

export function stepText({ add, halve, double, set }: Omit<NumberStep, "source">): string {
  if (double) return t("Explain.double");
  if (set !== undefined) return t("Explain.set", { value: set });
  return halve ? t(`Explain.halve.${halve}`) : signed(add ?? 0);
}
