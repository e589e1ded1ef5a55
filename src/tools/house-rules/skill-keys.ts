import { keyForSkill } from "../../rules/creature/skills.ts";
import type { Rules } from "../../rules/house-rules/overlay.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";

/**
 * The path of a skill to be added. It follows from the name alone, in any script, so a skill that is added again finds
 * its ranks, and takes over a character's own skill of that name.
 */
export function pathForSkill(game: Ruleset, rules: Rules, name: string): string {
  const taken = Object.fromEntries(Object.keys(rules).map((path) => [path.replace(/^skills\//, ""), {}]));
  return `skills/${keyForSkill(game, name, taken)}`;
}
