import { eventRule, isAboutCondition, type When, type Whose } from "./events.ts";
import { readFreeTag, type PlainTag } from "./tags.ts";
import type { Ruleset } from "../games/ruleset.ts";

/** The headings under which the editor offers tags. */
export const TAG_GROUPS = [
  "action",
  "defence",
  "result",
  "damage",
  "gear",
  "test",
  "self",
  "other",
  "gained",
  "resists",
  "rest",
] as const;
type TagGroup = (typeof TAG_GROUPS)[number];

const GROUPED: Partial<Record<PlainTag, TagGroup>> = {
  magic: "damage",
  blocked: "defence",
  skill: "test",
  trained: "test",
  passed: "result",
  failed: "result",
  critical: "result",
  criticalFailure: "result",
  criticalWin: "result",
  twoWeapons: "gear",
  shield: "gear",
  armored: "gear",
  allyBeside: "other",
  marked: "other",
};

export function tagGroupOf(tag: string): TagGroup {
  return GROUPED[tag as PlainTag] ?? TAG_GROUPS.find((group) => group === tag.split(".")[0]) ?? "action";
}

/** Whether a tag can be known at an event: a test has no result before it is rolled, and a turn has no other side. */
export function canMeet(tag: string, when: When, whose: Whose = "own"): boolean {
  const free = readFreeTag(tag)?.group;
  const group = tagGroupOf(tag);
  const { alters, hasResult, other } = eventRule(when);
  const hasOther = other !== null || whose !== "own";
  if (free) return free === "selfIs" || alters !== null || (hasOther && free !== "against");
  if (tag === "atYou") return whose !== "own" && other === "target" && when !== "used";
  if (group === "gained") return isAboutCondition(when);
  if (group === "rest") return when === "rested";
  if (group === "resists") return alters === "test";
  // Only the one who is hit has a defence, and an attack that fails is no hit.
  if (when === "onHit" && (tag.startsWith("defence") || tag === "failed" || tag === "criticalFailure")) return false;
  if (alters === "hit") return tag !== "resisting";
  const followsAction = alters === null && when !== "used" && other !== null;
  if (followsAction && (group === "action" || group === "damage")) return tag !== "resisting";
  if (tag === "blocked" || tag === "criticalWin") return false;
  if (alters === "test") return hasResult || group !== "result";
  if (when === "used" && (tag === "item" || tag === "spell")) return true;
  return group === "self" || group === "gear" || (group === "other" && hasOther);
}

/** Whether a game has what a tag is about. A roll over a DC has no criticals, and not every game has defences. */
export function isTagInGame(tag: string, { mechanic, combat, skills }: Ruleset): boolean {
  if (tag.startsWith("critical")) return mechanic.aim === "under";
  const defences = Object.values(combat?.defences ?? {});
  if (tag === "blocked") return defences.some(({ blocks }) => blocks);
  if (tag === "skill" || tag === "trained") return Object.keys(skills).length > 0;
  return tag !== "defence" || defences.length > 0;
}
