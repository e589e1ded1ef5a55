import { phrase } from "../../apps/words.ts";
import { hasTerm, t, term } from "../../i18n.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { additionAt } from "../../rules/house-rules/additions.ts";
import { isUnder } from "../../rules/house-rules/paths.ts";
import { placesOf } from "../../rules/house-rules/slots.ts";

/** The game's term for a key, by the step that leads to it. */
const TERMS: Readonly<Record<string, string[]>> = {
  pools: ["pool"],
  stats: ["stat"],
  moves: ["move"],
  skills: ["skill"],
  attributes: ["attribute"],
  groups: ["attribute"],
  conditions: ["condition"],
  armor: ["armor"],
  spends: ["spend"],
  uses: ["use"],
  rests: ["rest"],
  restores: ["pool"],
  defences: ["defence"],
  saves: ["save"],
  kits: ["kit"],
  tiers: ["tier"],
  kinds: ["improvement"],
  gains: ["option", "attribute"],
  "*": ["pool"],
};

/** Each page of the window, and the branches of a definition on it. The first branch that fits a path decides. */
export const PAGES = {
  numbers: ["scores/bonus", "pools", "stats", "moves", "magic"],
  tree: ["groups", "attributes"],
  skills: ["skills"],
  tests: ["training", "difficulties", "check", "fortune"],
  tables: ["fatigue", "load/levels", "load/factors", "armor"],
  conditions: ["conditions"],
  spends: ["commonActions", "spends", "uses", "onePoolPerRoll"],
  rests: ["rests", "time"],
  automation: ["combat/automation", "harm/wound", "harm/down"],
  down: ["harm/dying", "harm/saves"],
  combat: ["initiative", "combat", "damageTypes", "harm"],
  creation: ["scores/initial", "creation/kits", "creation"],
  prices: ["advancement/improvements/kinds", "advancement", "levels", "npcs"],
} as const;

export type Page = keyof typeof PAGES;

export interface Wording {
  readonly page: Page;
  readonly heading: string;
  readonly label: string;
  /** Says which rule it is, away from its heading. */
  readonly title: string;
  /** Its texts' key in the language file. */
  readonly key: string;
}

/** Nothing for a path that this release does not know. */
export function wordingOf(game: Ruleset, path: string): Wording | undefined {
  const pattern =
    placesOf(game).get(path)?.pattern ??
    (hasTerm(game, path.replace("skills/", "skill.")) && isUnder(path, "skills") && "skills/*");
  const [page, branch] =
    Object.entries(PAGES)
      .flatMap(([id, branches]) => branches.map((each) => [id as Page, each] as const))
      .find(([, each]) => isUnder(path, each)) ?? [];
  if (!pattern || !page || !branch) return undefined;

  const parts = pattern.split("/");
  const subjects: string[] = [];
  const words = path.split("/").filter((step, index) => {
    const subject = /^[*$]/.test(parts[index] ?? "") && subjectOf(game, parts[index - 1] ?? "", step, path);
    if (subject) subjects.push(subject);
    return !subject;
  });
  // Conditions, armor and levels are all changed in the same two ways.
  const usual = /^(tests|numbers)$/.test(words.at(-1) ?? "") ? (words.at(-1) ?? "") : words.join("_");
  const added = additionAt(path);
  const key = added?.path === path ? "added" : added?.kind === "stat" ? "added_formula" : usual;
  const headingKey = `HouseRules.heading.${branch.replaceAll("/", "_")}`;
  const heading = (added && subjects[0]) ?? t(headingKey, { name: subjects[0] ?? "" });
  const label = phrase(game, `HouseRules.label.${key}`, { name: subjects.at(-1) ?? "", within: subjects.at(-2) ?? "" });
  return { page, heading, label, key, title: heading === subjects[0] ? `${heading}: ${label}` : label };
}

export function titleOf(game: Ruleset, path: string): string {
  return wordingOf(game, path)?.title ?? path.slice(0, 80);
}

/** The name of an attribute, a skill, a pool or a stat; its key, if it is none of those. */
export function entryName(game: Ruleset, key: string, kinds: readonly string[]): string {
  const kind = kinds.find((each) => hasTerm(game, `${each}.${key}`));
  return kind ? term(game, `${kind}.${key}`) : key;
}

function subjectOf(game: Ruleset, after: string, key: string, path: string): string | undefined {
  if (after === "levels") return term(game, path.slice(0, path.indexOf("/")), { level: key });
  const kinds = TERMS[after];
  const spend = after === "spends" && game.spends[key];
  if (!spend) return kinds && entryName(game, key, kinds);
  // Several spends may share a name.
  const payer = spend.burn
    ? t("HouseRules.burning", { name: term(game, `attribute.${spend.burn}`) })
    : term(game, `pool.${spend.pool}`);
  return `${term(game, `spend.${key}`)} (${payer})`;
}
