import { clamp } from "../limits.ts";
import { own } from "../records.ts";
import { withoutAccents } from "../text/fold.ts";
import type { Ruleset } from "../games/ruleset.ts";

export interface Skill {
  rank: number;
  attributes: string[];
  /** A custom skill's name. */
  label: string | undefined;
  note: string | undefined;
  /** The target number or bonus that a stat block prints, which stands in for the score and the rank. */
  fixed: number | undefined;
}

type StoredSkills = Readonly<
  Record<string, { [Key in keyof Skill]?: Skill[Key] | (Key extends "fixed" ? null : never) | undefined }>
>;

/** The game's skills and the creature's custom ones. A stored rank in a skill that the game has dropped is not shown. */
export function prepareSkills(ruleset: Ruleset, stored: StoredSkills): Record<string, Skill> {
  const custom = Object.keys(stored).filter((key) => stored[key]?.label && !own(ruleset.skills, key));
  const skills: Record<string, Skill> = {};
  for (const key of [...Object.keys(ruleset.skills), ...custom]) {
    const { rank = 0, label, note, fixed, attributes = [] } = stored[key] ?? {};
    const named = own(ruleset.skills, key)?.attributes ?? attributes;
    const governing = named.filter((attribute) => own(ruleset.attributes, attribute));
    skills[key] = {
      rank: clamp(Math.round(rank), 0, ruleset.training.length - 1),
      attributes: governing.length > 0 ? governing : Object.keys(ruleset.attributes),
      label,
      note,
      fixed: fixed ?? undefined,
    };
  }
  return skills;
}

/**
 * A key for a custom skill, in camelCase like the game's own, that effects and macros cannot mistake for another.
 * Letters outside ASCII are spelt by their code, so that the key follows from the name in any script.
 */
export function keyForSkill(ruleset: Ruleset, name: string, stored: StoredSkills): string {
  const words = withoutAccents(name.normalize("NFKC").toLowerCase())
    .replaceAll(/['’]/g, "")
    .replaceAll(/\P{ASCII}/gu, (letter) => (letter.codePointAt(0) ?? 0).toString(36))
    .match(/[a-z\d]+/g) ?? ["skill"];
  const stem = words.map((word, index) => (index > 0 ? word.charAt(0).toUpperCase() + word.slice(1) : word)).join("");
  const isTaken = (key: string): boolean =>
    key === "all" || key === "prototype" || key in stored || key in ruleset.skills || key in ruleset.attributes;
  let key = stem;
  for (let number = 2; isTaken(key); number++) key = `${stem}${number}`;
  return key;
}
