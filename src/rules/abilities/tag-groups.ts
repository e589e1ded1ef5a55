import { eventRule, type When } from "./events.ts";
import type { PlainTag } from "./tags.ts";

/** The headings under which the editor offers tags. */
export const TAG_GROUPS = ["action", "defence", "result", "damage", "gear", "test", "self", "other", "gained"] as const;
type TagGroup = (typeof TAG_GROUPS)[number];

const GROUPED: Partial<Record<PlainTag, TagGroup>> = {
  magic: "damage",
  blocked: "defence",
  skill: "test",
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
export function canMeet(tag: string, when: When): boolean {
  const group = tagGroupOf(tag);
  const { alters, hasResult, other } = eventRule(when);
  if (group === "gained") return when === "gained";
  if (alters === "hit") return true;
  const followsAction = alters === null && when !== "used" && other !== null;
  if (followsAction && (group === "action" || group === "damage")) return tag !== "resisting";
  if (group === "damage" || tag === "blocked" || tag === "criticalWin") return false;
  if (alters === "test") return hasResult || group !== "result";
  return group === "self" || group === "gear" || (group === "other" && other !== null);
}
