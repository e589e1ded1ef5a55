import { mapValues, own } from "../records.ts";
import type { Ruleset } from "../ruleset.ts";
import { checkValue, need } from "./check.ts";
import { faultOf, type Fault } from "./fault.ts";
import { valueAt, withValue } from "./paths.ts";
import { checkCycle, checkFormula } from "./scopes.ts";
import { placesOf, slotAt } from "./slots.ts";

/** One game's house rules, by path. They come from storage, so they may hold anything. */
export type Rules = Readonly<Record<string, unknown>>;

/** What differs in a skill. One that the GM added has both a name and attributes. */
export interface SkillChange {
  readonly name?: string;
  readonly attributes?: readonly string[];
  readonly removed?: boolean;
}

export interface House {
  /** The game as it ships. */
  readonly game: Ruleset;
  readonly inForce: Rules;
  readonly faults: readonly Fault[];
  /** The GM's words, by the path of the game's term: `skill.riding`. */
  readonly names: ReadonlyMap<string, string>;
}

const houses = new WeakMap<Ruleset, House>();

export function houseOf(ruleset: Ruleset): House | undefined {
  return houses.get(ruleset);
}

/** The game with each rule that holds. One rule may wait for another, so their order makes no difference. */
export function overlay(game: Ruleset, rules: Rules): Ruleset {
  const inForce: Record<string, unknown> = {};
  let ruleset = game;
  let waiting = Object.keys(rules);
  let faults: Fault[] = [];
  for (let before = Infinity; waiting.length < before; waiting = faults.map(({ path }) => path)) {
    before = waiting.length;
    faults = [];
    for (const path of waiting) {
      const fault = faultOf(path, () => {
        const next = withRule(game, ruleset, path, rules[path]);
        checkWhole(game, next, path, { ...inForce, [path]: rules[path] });
        ruleset = next;
        inForce[path] = rules[path];
      });
      if (fault) faults.push(fault);
    }
  }

  const names = new Map<string, string>();
  for (const key of Object.keys(ruleset.skills)) {
    const { name } = skillChange(inForce, key);
    if (name) names.set(`skill.${key}`, name);
  }
  const result = { ...ruleset, skills: remainingSkills(ruleset, inForce) };
  houses.set(result, { game, inForce, faults, names });
  return result;
}

export function skillChange(rules: Rules, key: string): SkillChange {
  return own(rules, `skills/${key}`) ?? {};
}

function withRule(game: Ruleset, ruleset: Ruleset, path: string, value: unknown): Ruleset {
  const slot = slotAt(game, path);
  need(slot, "unknownRule");
  checkValue(ruleset, slot, value);
  const shipped = valueAt(game, path);
  // Such a switch belongs to a procedure that runs wherever a game names its condition.
  if (slot.kind === "switch" && typeof shipped === "string")
    return value ? ruleset : withValue(ruleset, path, undefined);
  if (slot.kind !== "skill") return withValue(ruleset, path, value);

  const { name, attributes } = value as SkillChange;
  const key = path.slice("skills/".length);
  need(shipped ?? (name && attributes), "unknownRule");
  need(shipped ?? !(key in game.attributes || key === "all" || key === "prototype"), "keyTaken", key);
  return attributes ? withValue(ruleset, `${path}/attributes`, attributes) : ruleset;
}

/** What no value shows by itself. */
function checkWhole(game: Ruleset, ruleset: Ruleset, path: string, rules: Rules): void {
  const [branch, key = ""] = path.split("/");
  const { scores, training, load, advancement } = ruleset;
  if (branch === "pools" || branch === "stats") checkCycle(ruleset, key);
  if (branch === "scores" && advancement) checkFormula(ruleset, advancement.prices.attribute.formula, "price");
  need(scores.initial >= scores.min && scores.initial <= scores.max, "range", `${scores.min}|${scores.max}|1`);
  need(training.length === game.training.length, "count", `${game.training.length}`);
  need(
    load.levels.every(({ above }, index) => above > (load.levels[index - 1]?.above ?? -1)),
    "order",
  );
  for (const [place, { slot }] of placesOf(game)) {
    if (slot.kind === "key") need(!skillChange(rules, valueAt(ruleset, place) as string).removed, "inUse", place);
  }
}

function remainingSkills({ skills }: Ruleset, rules: Rules): Ruleset["skills"] {
  const remains = (key: string): boolean => !skillChange(rules, key).removed;
  return mapValues(Object.fromEntries(Object.entries(skills).filter(([key]) => remains(key))), (skill) => {
    const { opposedBy, ...rest } = skill;
    const opposing = opposedBy?.filter(remains) ?? [];
    return opposing.length > 0 ? { ...rest, opposedBy: opposing } : rest;
  });
}
