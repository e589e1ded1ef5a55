import type { Creature } from "../creature/creature.ts";
import type { Outcome } from "../tests/test.ts";
import type { Ability } from "./ability.ts";
import { thrownTest, type Situation } from "./situation.ts";

/**
 * The tags that are the same in every game. The others are `test.<skill or attribute>`, `defence.<key>`,
 * `damage.<type>`, and `self.<condition>` and `other.<condition>`.
 */
export const PLAIN_TAGS = [
  "item",
  "strike",
  "melee",
  "ranged",
  "unarmed",
  "spell",
  "magic",
  "defence",
  "blocked",
  "skill",
  "resisting",
  "passed",
  "failed",
  "critical",
  "criticalFailure",
  "criticalWin",
  "twoWeapons",
  "shield",
  "armored",
  "allyBeside",
  "marked",
] as const;
export type PlainTag = (typeof PLAIN_TAGS)[number];

export interface TagFilter {
  readonly all: readonly string[];
  /** At least one of these, if there are any. */
  readonly any: readonly string[];
  readonly none: readonly string[];
}

/** Every tag of a situation but `item`, which differs from one ability to the next. */
export function tagsOf(self: Creature, situation: Situation): Set<string> {
  const { test, other, defence, damageTypes = [] } = situation;
  const tags = new Set<string>(situation.tags);
  for (const key of self.conditions) tags.add(`self.${key}`);
  for (const key of other?.conditions ?? []) tags.add(`other.${key}`);
  for (const type of damageTypes) tags.add(`damage.${type}`);
  for (const key of situation.gained ?? []) tags.add(`gained.${key}`);
  if (self.state.armorKind) tags.add("armored");
  if (defence) tags.add("defence").add(`defence.${defence}`);
  if (test) tags.add(`test.${test.attribute}`);
  if (test?.skill) tags.add("skill").add(`test.${test.skill}`);
  const thrown = thrownTest(situation);
  for (const tag of resultTagsOf(thrown && self.ruleset.mechanic.outcome(thrown))) tags.add(tag);
  return tags;
}

export function matches({ all, any, none }: TagFilter, tags: ReadonlySet<string>, isItem: boolean): boolean {
  const has = (tag: string): boolean => (tag === "item" ? isItem : tags.has(tag));
  return all.every(has) && (any.length === 0 || any.some(has)) && !none.some(has);
}

/** The tags that follow from the dice, and so can change after an ability was taken. */
const RESULT_TAGS = ["passed", "failed", "critical", "criticalFailure", "criticalWin", "blocked"];

export function isResultTag(tag: string): boolean {
  return RESULT_TAGS.includes(tag);
}

export function isConditionTag(tag: string): boolean {
  return tag === "marked" || tag.startsWith("self.") || tag.startsWith("other.");
}

export function resultTagsOf(outcome: Outcome | undefined): PlainTag[] {
  if (!outcome) return [];
  const verdict = outcome.passed ? "passed" : "failed";
  return outcome.critical ? [verdict, outcome.critical === "success" ? "critical" : "criticalFailure"] : [verdict];
}

/** A filter that asks nothing about some tags. A choice that includes one of them may be met by it, and so goes too. */
export function withoutTags({ all, any, none }: TagFilter, isLeftOut: (tag: string) => boolean): Ability["tags"] {
  const kept = (tags: readonly string[]): string[] => tags.filter((tag) => !isLeftOut(tag));
  return { all: kept(all), any: any.some(isLeftOut) ? [] : [...any], none: kept(none) };
}

/** What a filter asks of the dice. All else held when the ability was taken, and is not asked again. */
export function resultTagsIn(filter: TagFilter): Ability["tags"] {
  return withoutTags(filter, (tag) => !isResultTag(tag));
}
