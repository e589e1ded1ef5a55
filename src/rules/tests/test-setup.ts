import type { Creature } from "../creature/creature.ts";
import { clamp } from "../limits.ts";
import { own } from "../records.ts";
import type { CheckRule } from "../games/ruleset.ts";
import { chanceToPass, covers, type Fortune, type Modifier, type TestSetup } from "./test.ts";

/** A modifier that a creature carries about, and the tests to which it applies: all, if `on` is absent. */
export interface CreatureModifier extends Modifier {
  on?: readonly string[];
  skillsOnly?: boolean;
  optional?: boolean;
}

interface TestedSkill {
  readonly rank: number;
  readonly attributes: readonly string[];
  readonly fixed?: number | undefined;
}

export interface Tester {
  readonly creature: Creature;
  readonly skills: Readonly<Record<string, TestedSkill>>;
  readonly effectModifiers: readonly CreatureModifier[];
  readonly fortune?: Fortune | undefined;
}

/** The modifier of a score too low to act with, which someone's help switches off. */
export const UNASSISTED = "unassisted";

/** Beyond this, counting the exact odds would hold the dialog up. */
const MOST_EDGE_DICE = 2;

export interface TestChoices {
  readonly skill?: string | null | undefined;
  readonly modifiers?: readonly Modifier[] | undefined;
  /** Standing modifiers switched on or off, by id. */
  readonly switches?: Readonly<Record<string, boolean>> | undefined;
  readonly required?: number | undefined;
  readonly limitedBy?: string | null | undefined;
  readonly dc?: number | null | undefined;
}

/** What conditions, Fatigue, load, armor and effects bring to this test. */
export function creatureModifiers(tester: Tester, test: Pick<TestSetup, "attribute" | "skill">): CreatureModifier[] {
  const { ruleset, attributes, sources } = tester.creature;
  const isUnable = (attributes[test.attribute]?.score ?? 0) <= (ruleset.scores.forbidsAt ?? -Infinity);
  const all: CreatureModifier[] = isUnable ? [{ id: UNASSISTED, value: "fail" }] : [];
  for (const { id, influence } of sources)
    influence.tests?.forEach((entry, index) => all.push({ id: index > 0 ? `${id}#${index}` : id, ...entry }));
  return all.concat(tester.effectModifiers).filter((modifier) => covers(modifier, test));
}

export function isSwitchedOn({ id, optional }: CreatureModifier, switches: TestChoices["switches"] = {}): boolean {
  return own(switches, id) ?? !optional;
}

export function setUpTest(tester: Tester, attribute: string, choices: TestChoices): TestSetup {
  const { ruleset, attributes } = tester.creature;
  const skill = choices.skill ?? null;
  const limitedBy = skill === null ? null : (choices.limitedBy ?? null);
  const rankOf = (key: string | null): number => (key === null ? 0 : (own(tester.skills, key)?.rank ?? 0));
  const rank = limitedBy === null ? rankOf(skill) : Math.min(rankOf(skill), rankOf(limitedBy));
  const standing: Modifier[] = creatureModifiers(tester, { attribute, skill })
    .filter((modifier) => isSwitchedOn(modifier, choices.switches))
    .map(({ id, label, value, dice, by }) => ({
      id,
      ...(label !== undefined && { label }),
      value,
      ...(dice && { dice }),
      ...(by && { by }),
    }));
  const score = attributes[attribute]?.[ruleset.mechanic.aim === "over" ? "bonus" : "score"] ?? 0;
  const fixed = skill === null ? undefined : own(tester.skills, skill)?.fixed;
  const setup: TestSetup = {
    ruleset: ruleset.id,
    attribute,
    skill,
    score,
    rank,
    training: skill === null ? 0 : (ruleset.training[rank] ?? 0),
    limitedBy,
    modifiers: standing.concat(choices.modifiers ?? []),
    required: choices.required ?? 0,
    spends: [],
  };
  if (fixed !== undefined) Object.assign(setup, { training: fixed - score, fixed: true });
  if (tester.fortune) setup.fortune = tester.fortune;
  if (ruleset.check) Object.assign(setup, { check: checkOf(tester.creature, ruleset.check), dc: choices.dc ?? null });
  return setup;
}

function checkOf(creature: Creature, { count, faces, edgeDice, aptitude }: CheckRule): TestSetup["check"] {
  const floor = aptitude === undefined ? {} : { floor: creature.evaluate(aptitude) };
  return { count, faces, edgeDice: clamp(edgeDice, 0, MOST_EDGE_DICE), ...floor };
}

/** Of several ways to make a test, the likeliest to pass: a high score is no use under a bane or a crushing load. */
export function bestSetup({ creature }: Pick<Tester, "creature">, setups: readonly TestSetup[]): TestSetup | undefined {
  if (setups.length < 2) return setups[0];
  const { mechanic } = creature.ruleset;
  // Counting the odds is slow. Where only the numbers differ, the highest rating has the best.
  const isPlain = setups.every(({ modifiers }) => modifiers.every(({ value }) => typeof value === "number"));
  return setups
    .map((setup) => ({ setup, chance: isPlain ? 0 : chanceToPass(mechanic, setup), target: mechanic.rating(setup) }))
    .reduce((best, next) => ((next.chance - best.chance || next.target - best.target) > 0 ? next : best)).setup;
}
