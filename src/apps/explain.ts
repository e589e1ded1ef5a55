import { changesOf } from "../compat/effect-changes.ts";
import type { PlayableActor } from "../documents/actor.ts";
import { signed, t, term } from "../i18n.ts";
import type { Step } from "../rules/creature.ts";
import { describeFormula } from "../rules/formula.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { TestSetup } from "../rules/test.ts";
import { describeChange } from "./effect/change-text.ts";
import { modifierLabel, modifierText, rankLabel, sourceLabel } from "./words.ts";

/** "Health 30 = 5 × END 6", then a line for each thing that changed it. */
export function explainNumber(actor: PlayableActor, kind: "pool" | "stat", key: string): string {
  const { creature } = actor.system;
  const { ruleset } = creature;
  const rule = (kind === "pool" ? ruleset.pools : ruleset.stats)[key];
  if (!rule) return "";
  const label = term(ruleset, `${kind}.${key}`);
  const fixed = creature.state.overrides[key] ?? null;
  const value = creature.number(key);
  const base = fixed ?? creature.evaluate(rule.formula);
  const worked = fixed === null ? describeFormula(rule.formula, creature.lookup) : t("Explain.fixed");
  const changes = [
    ...effectLines(actor, `system.adjust.${key}`),
    ...creature.steps(key).map((step) => `${sourceLabel(ruleset, step.source)}: ${stepText(step)}`),
  ];
  return [
    worked === `${base}` ? `${label} ${base}` : `${label} ${base} = ${worked}`,
    ...changes,
    ...(changes.length > 0 || value !== base ? [t("Explain.total", { value })] : []),
    ...(rule.standing === "default" && fixed === null ? [t("Explain.ourDefault")] : []),
  ].join("\n");
}

export function explainAttribute(actor: PlayableActor, key: string): string {
  const { creature } = actor.system;
  const { name, abbreviation } = creature.ruleset.attributes[key] ?? { name: key, abbreviation: key };
  const { score, bonus } = creature.attributes[key] ?? { score: 0, bonus: 0 };
  const offsets = actor.items.contents.flatMap((item) => {
    const offset = item.isType("ancestry") ? item.system.offsets[key] : 0;
    return offset ? [`${item.name}: ${signed(offset)}`] : [];
  });
  const { tier, tierShift } = actor.system;
  const switched = tierShift ? [`${term(creature.ruleset, `tier.${tier}`)}: ${signed(tierShift)}`] : [];
  const changes = [...offsets, ...switched, ...effectLines(actor, `system.attributes.${key}.score`)];
  const stored = `${name} ${actor.system.asPayer(creature).storedScores[key]}`;
  return [
    ...(changes.length > 0 ? [stored, ...changes] : []),
    `${abbreviation} ${bonus} = ${describeFormula(
      creature.ruleset.scores.bonus,
      () => score,
      () => name,
    )}`,
  ].join("\n");
}

/** "Strength 12 + Rank II 4". */
export function baseText(ruleset: Ruleset, { attribute, score, rank, training }: TestSetup): string {
  const scored = `${term(ruleset, `attribute.${attribute}`)} ${score}`;
  return training === 0 ? scored : `${scored} ${training < 0 ? "−" : "+"} ${Math.abs(training)} (${rankLabel(rank)})`;
}

export function explainTest(ruleset: Ruleset, setup: TestSetup): string {
  const modifiers = ruleset.mechanic
    .counted(setup.modifiers)
    .map((modifier) => `${modifierLabel(ruleset, modifier)}: ${modifierText(ruleset, modifier.value)}`);
  const base = t("Explain.targetNumber", { value: setup.score + setup.training, base: baseText(ruleset, setup) });
  const total = modifiers.length > 0 ? [t("Explain.total", { value: ruleset.mechanic.rating(setup) })] : [];
  return [base, ...modifiers, ...total].join("\n");
}

function effectLines(actor: PlayableActor, key: string): string[] {
  return actor.appliedEffects.flatMap((effect) =>
    changesOf(effect)
      .filter((change) => change.key === key)
      .map((change) => `${effect.name}: ${describeChange(actor.system.creature.ruleset, change)}`),
  );
}

export function stepText({ add, halve, set }: Omit<Step, "source">): string {
  if (set !== undefined) return t("Explain.set", { value: set });
  return halve ? t(`Explain.halve.${halve}`) : signed(add ?? 0);
}
