import type { Ruleset } from "../games/ruleset.ts";
import { own } from "../records.ts";

const RIVALS = [
  ["melee", "ranged"],
  ["unarmed", "ranged"],
  ["strike", "spell"],
  ["passed", "failed"],
  ["critical", "criticalFailure"],
];

/** Sorts tags into sets whose members exclude each other, so that a filter which lists them must mean either. */
export function alternativesIn(tags: readonly string[], ruleset?: Ruleset): string[][] {
  const sets: string[][] = [];
  for (const tag of tags) {
    const set = sets.find((each) =>
      each.every((other) => excludes(tag, other, ruleset) || excludes(other, tag, ruleset)),
    );
    if (set) set.push(tag);
    else sets.push([tag]);
  }
  return sets;
}

function excludes(first: string, second: string, ruleset: Ruleset | undefined): boolean {
  if (RIVALS.some(([one, other]) => one === first && other === second)) return true;
  const [[group, key = ""], [otherGroup, otherKey = ""]] = [first.split("."), second.split(".")];
  if (!key || !otherKey) return false;
  if (group === otherGroup && ["defence", "rest", "resists"].includes(group ?? "")) return true;
  if (!ruleset || otherGroup !== "test") return false;
  const isAttribute = (name: string): boolean => !!(own(ruleset.attributes, name) ?? own(ruleset.groups ?? {}, name));
  if (group === "test") return isAttribute(key) === isAttribute(otherKey);
  return group === "defence" && !isAttribute(otherKey) && own(ruleset.combat?.defences ?? {}, key)?.skill !== otherKey;
}
