import type { Creature } from "../creature/creature.ts";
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
  if (self.state.armorKind) tags.add("armored");
  if (defence) tags.add("defence").add(`defence.${defence}`);
  if (test) tags.add(`test.${test.attribute}`);
  if (test?.skill) tags.add("skill").add(`test.${test.skill}`);
  const thrown = thrownTest(situation);
  if (thrown) {
    const { passed, critical } = self.ruleset.mechanic.outcome(thrown);
    tags.add(passed ? "passed" : "failed");
    if (critical) tags.add(critical === "success" ? "critical" : "criticalFailure");
  }
  return tags;
}

export function matches({ all, any, none }: TagFilter, tags: ReadonlySet<string>, isItem: boolean): boolean {
  const has = (tag: string): boolean => (tag === "item" ? isItem : tags.has(tag));
  return all.every(has) && (any.length === 0 || any.some(has)) && !none.some(has);
}

/** The tags that follow from the dice, and so can change after an ability was taken. */
const RESULT_TAGS = ["passed", "failed", "critical", "criticalFailure", "criticalWin", "blocked"];

/** Whether the result still is what a filter asks for. All else held when the ability was taken, and is not asked again. */
export function matchesResult({ all, any, none }: TagFilter, tags: ReadonlySet<string>): boolean {
  const isOfResult = (tag: string): boolean => RESULT_TAGS.includes(tag);
  const filter = { all: all.filter(isOfResult), any: any.every(isOfResult) ? any : [], none: none.filter(isOfResult) };
  return matches(filter, tags, false);
}
