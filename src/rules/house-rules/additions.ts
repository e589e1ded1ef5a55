import type { ConditionRule, NumberRule, Ruleset, SaveRule } from "../games/ruleset.ts";
import { LIMITS } from "../limits.ts";
import { isRecord } from "../records.ts";
import { withValue } from "./paths.ts";

/** A condition, a derived number or a save that a GM has added. What it does is in the rules under its path. */
export interface Addition {
  readonly name: string;
  readonly note?: string;
  readonly icon?: string;
  readonly removed?: boolean;
}

/** Where each kind is added, by the name of its terms. */
export const ADDED_AT = { condition: "conditions", stat: "stats", save: "harm/saves" } as const;
export type AddedKind = keyof typeof ADDED_AT;

/** Begins the key of each, so that no later release can give that key another meaning. */
export const ADDED_PREFIX = "house";

const ADDED_PATH = new RegExp(`^(${Object.values(ADDED_AT).join("|")})/(${ADDED_PREFIX}[A-Z\\d][A-Za-z\\d]*)(?=/|$)`);

export const PLAIN_ICON = "systems/realmspire/icons/aura.svg";

/** The addition that a path names or lies under. */
export function additionAt(path: string): { kind: AddedKind; key: string; path: string } | undefined {
  const [root, branch, key] = ADDED_PATH.exec(path) ?? [];
  const kind = (Object.keys(ADDED_AT) as AddedKind[]).find((each) => ADDED_AT[each] === branch);
  return root && kind && key ? { kind, key, path: root } : undefined;
}

export function isAdditionPath(path: string): boolean {
  return additionAt(path)?.path === path;
}

export function isAddedKey(key: string): boolean {
  return isAdditionPath(`${ADDED_AT.condition}/${key}`);
}

export function isRemoved(rule: unknown): boolean {
  return isRecord(rule) && rule.removed === true;
}

const shippedGames = new WeakMap<Ruleset, Ruleset>();
const latest = new WeakMap<Ruleset, { paths: string; extended: Ruleset }>();

/**
 * The game as it ships, with a blank entry for each addition in the rules, removed or not. Every path, check and editor
 * then serves what was added just as it serves what ships.
 */
export function withAdditions(game: Ruleset, rules: Readonly<Record<string, unknown>>): Ruleset {
  const shipped = shippedGames.get(game) ?? game;
  const added = Object.keys(rules)
    .filter(isAdditionPath)
    .flatMap((path) => additionAt(path) ?? []);
  if (added.length === 0) return shipped;
  const paths = added.map(({ path }) => path).join();
  const known = latest.get(shipped);
  if (known?.paths === paths) return known.extended;
  const extended = added.reduce((next, { kind, path }) => withValue(next, path, blank(shipped, kind)), shipped);
  shippedGames.set(extended, shipped);
  latest.set(shipped, { paths, extended });
  return extended;
}

/** The GM's words for an addition, by the paths of its terms. A stored rule may hold anything. */
export function termsOf(path: string, rule: unknown): [string, string][] {
  const { kind, key = "" } = additionAt(path) ?? {};
  const { name, note } = isRecord(rule) ? rule : {};
  const label = typeof name === "string" && name ? name : key;
  const terms: [string, string][] = [[`${kind}.${key}`, label]];
  if (kind === "stat") terms.push([`short.${key}`, label]);
  if (typeof note === "string" && note) terms.push([`hint.${kind}.${key}`, note]);
  return terms;
}

/** An old card or an ability may name an addition that has been deleted. Its key was made from its name. */
export function nameFromKey(termPath: string): string | undefined {
  const [, key = ""] = /^(?:condition|stat|save)\.(\w+)$/.exec(termPath) ?? [];
  return key && isAddedKey(key) ? key.slice(ADDED_PREFIX.length).replaceAll(/(?<=[a-z])(?=[A-Z])/g, " ") : undefined;
}

function blank({ attributes, check }: Ruleset, kind: AddedKind): ConditionRule | NumberRule | SaveRule {
  if (kind === "condition") return { icon: PLAIN_ICON, standing: "default" };
  if (kind === "stat") return { formula: "0", least: 0 - LIMITS.amount.max, standing: "default" };
  const [attribute = ""] = Object.keys(attributes);
  return { attribute, ...(check ? { dc: "10" } : { modifier: "0" }), condition: "dead", when: "combatEnd" };
}
