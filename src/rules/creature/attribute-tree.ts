import type { AttributeRule, Ruleset } from "../games/ruleset.ts";

/** All that can be tested: the stored attributes, and those that are their sums. */
export function allAttributes({ attributes, groups }: Ruleset): Readonly<Record<string, AttributeRule>> {
  return groups ? { ...groups, ...attributes } : attributes;
}

/** The attributes right below a group, or with none, those at the top. */
export function partsOf(ruleset: Ruleset, group?: string): string[] {
  return Object.entries(allAttributes(ruleset)).flatMap(([key, rule]) => (rule.group === group ? [key] : []));
}
