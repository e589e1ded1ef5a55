import { formula } from "../text/formula.ts";
import { TEXT_LENGTH_LIMIT } from "../limits.ts";
import { mapValues, own } from "../records.ts";
import type { Ruleset } from "../games/ruleset.ts";
import { standingOf } from "../games/standing.ts";
import { allAttributes } from "../creature/attribute-tree.ts";
import { additionAt, isAdditionPath, isRemoved, termsOf, withAdditions, type Addition } from "./additions.ts";
import { checkNumber, checkValue, need } from "./check.ts";
import { faultOf, type Fault } from "../creature/fault.ts";
import { valueAt, withValue } from "./paths.ts";
import { checkCycle, checkFormula } from "../creature/scopes.ts";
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
  /** The game as it ships, with room for what the rules add. */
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
export function overlay(shipped: Ruleset, rules: Rules): Ruleset {
  const game = withAdditions(shipped, rules);
  const inForce: Record<string, unknown> = {};
  let ruleset = game;
  // A removal comes last, so that it is the one at fault if something still uses what it removes.
  const isRemoval = (path: string): number => Number(isAdditionPath(path) && isRemoved(rules[path]));
  let waiting = Object.keys(rules).toSorted((a, b) => isRemoval(a) - isRemoval(b));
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

  const added = Object.keys(rules).filter(isAdditionPath);
  const names = new Map(added.flatMap((path) => termsOf(path, rules[path])));
  for (const path of Object.keys(inForce)) {
    const [branch, key = "", last] = path.split("/");
    const name = branch === "skills" ? skillChange(inForce, key).name : last === "name" && (inForce[path] as string);
    if (name) names.set(`${branch === "skills" ? "skill" : "attribute"}.${key}`, name);
  }
  for (const path of added) if (isRemoved(inForce[path])) ruleset = withValue(ruleset, path, undefined);
  const result = { ...ruleset, skills: remainingSkills(ruleset, inForce) };
  houses.set(result, { game, inForce, faults, names });
  return result;
}

function skillChange(rules: Rules, key: string): SkillChange {
  return own(rules, `skills/${key}`) ?? {};
}

function withRule(game: Ruleset, ruleset: Ruleset, path: string, value: unknown): Ruleset {
  const slot = slotAt(game, path);
  need(slot, "unknownRule");
  const shipped = valueAt(game, path);
  // No formula reads an added skill: a later release could give its key to a stat.
  checkValue(slot.kind.startsWith("formula") ? { ...ruleset, skills: game.skills } : ruleset, slot, value, shipped);
  // Formulas keep the name that ships, and only the label changes.
  if (slot.kind === "name") return ruleset;
  if (slot.kind === "added") {
    const { icon } = value as Addition;
    return icon ? withValue(ruleset, `${path}/icon`, icon) : ruleset;
  }
  // Such a switch is stored as the name of a condition while it is on, and as nothing while it is off.
  if (slot.kind === "switch" && typeof shipped === "string")
    return withValue(ruleset, path, value ? shipped : undefined);
  if (slot.kind !== "skill") return withValue(ruleset, path, value);

  const { name, attributes } = value as SkillChange;
  const key = path.slice("skills/".length);
  need(shipped ?? (name && attributes), "unknownRule");
  need(shipped ?? !(key in allAttributes(game) || key === "all" || key === "prototype"), "keyTaken", key);
  return attributes ? withValue(ruleset, `${path}/attributes`, attributes) : ruleset;
}

/** Checks what is wrong only in combination with other values. */
function checkWhole(game: Ruleset, ruleset: Ruleset, path: string, rules: Rules): void {
  const [branch, key = ""] = path.split("/");
  const { scores, training, load, advancement, creation } = ruleset;
  if (branch === "pools" || branch === "stats") checkCycle(ruleset, key);
  if (branch === "scores") checkFormula(ruleset, advancement?.prices.attribute?.formula ?? "0", "price");
  // Only the actions that ship have a name among the game's terms.
  for (const { id, name } of branch === "commonActions" ? (ruleset.commonActions ?? []) : [])
    need(name?.trim() || game.commonActions?.some((each) => each.id === id), "name", `${TEXT_LENGTH_LIMIT}`);
  checkNumber(scores.initial, scores);
  if (creation.rolling) checkNumber(creation.rolling.keep, { min: 1, max: creation.rolling.count });
  for (const end of [creation.scores.min, creation.scores.max]) checkNumber(end, scores);
  // Where the ranks are our stand-in, a GM with the book may well have another number of them.
  const mayResize = training.length > 0 && standingOf(game, "training") === "default";
  need(mayResize || training.length === game.training.length, "count", `${game.training.length}`);
  need(
    load.levels.every(({ above }, index) => above > (load.levels[index - 1]?.above ?? -1)),
    "order",
  );
  for (const [place, { slot }] of placesOf(game)) {
    if (slot.kind !== "key" && !slot.kind.startsWith("formula")) continue;
    const texts = [(valueAt(ruleset, place) ?? []) as string | string[]].flat();
    const names = slot.kind === "key" ? texts : texts.flatMap((text) => [...formula(text).names]);
    if (slot.kind === "key" && isRemoved(own(rules, additionAt(place)?.path ?? ""))) continue;
    const branches = slot.kind !== "key" ? ["skills", "stats"] : [slot.of === "conditions" ? slot.of : "skills"];
    need(!names.some((name) => branches.some((each) => isRemoved(own(rules, `${each}/${name}`)))), "inUse", place);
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
