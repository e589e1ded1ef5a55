import { readAbility, type Ability } from "../abilities/ability.ts";
import { PHYSICAL } from "../combat/hit.ts";
import { allAttributes } from "../creature/attribute-tree.ts";
import type { Ruleset } from "../games/ruleset.ts";
import { isWithin, LIMITS, type Range } from "../limits.ts";
import { isRecord, own } from "../records.ts";
import { readDice } from "../text/dice.ts";
import { RuleError, type Problem } from "../creature/fault.ts";
import { checkFormula } from "../creature/scopes.ts";
import type { KeySet, Slot } from "./slots.ts";

const NAME_LENGTH_LIMIT = 40;
const NOTE_LENGTH_LIMIT = 500;
const LIST_LIMIT = 40;
export const EDGES = ["boon", "bane", "fail"] as const;
export const STRIKE_KINDS = ["melee", "ranged"] as const;

export function need(isSo: unknown, problem: Problem, detail?: string): asserts isSo {
  if (!isSo) throw new RuleError(problem, detail);
}

export function keysIn(ruleset: Ruleset, set: KeySet): string[] {
  // One that follows from Health cannot be given.
  if (set === "conditions")
    return Object.keys(ruleset.conditions).filter((key) => ruleset.conditions[key]?.healthShare === undefined);
  return Object.keys(set === "tests" ? { ...allAttributes(ruleset), ...ruleset.skills } : ruleset[set]);
}

/** The groups of the same rank as this one, so that a tree keeps its ranks and can have no cycle. */
export function peersOf({ groups = {} }: Ruleset, group: string): string[] {
  const depth = (key: string | undefined): number => (key === undefined ? 0 : 1 + depth(groups[key]?.group));
  return Object.keys(groups).filter((key) => depth(key) === depth(group));
}

/** Refuses a value that a slot cannot hold. `ruleset` still has the skills that were removed. */
export function checkValue(ruleset: Ruleset, slot: Slot, value: unknown, shipped: unknown): void {
  switch (slot.kind) {
    case "switch":
      return checkFlag(value);
    case "number":
      return checkNumber(value, slot.range);
    case "numbers":
      return listOf(value).forEach((entry) => checkNumber(entry, slot.range));
    case "range": {
      const { min, max } = recordOf(value, "min", "max");
      checkNumber(min, slot.range);
      return checkNumber(max, { ...slot.range, min });
    }
    case "dice":
      return need(readDice(textOf(value)) === value, "dice");
    case "modifier":
      // A spend may not buy an automatic failure.
      return checkModifier(ruleset, value === "fail" ? null : value);
    case "formula":
      return checkFormula(ruleset, textOf(value), slot.scope);
    case "formulas":
      return listOf(value).forEach((text) => checkFormula(ruleset, textOf(text), "creature"));
    case "key":
      return value === "" && slot.absent === "" ? undefined : checkKeys([value], keysIn(ruleset, slot.of));
    case "option":
      return checkKeys([value], slot.options);
    case "added":
      return checkAddition(value);
    case "abilities":
      return checkAbilities(listOf(value));
    case "keys":
      return checkKeys(value, keysIn(ruleset, slot.of));
    case "tests":
      return listOf(value).forEach((entry) => checkTest(ruleset, entry));
    case "attackers":
      return listOf(value).forEach((entry) => checkAttackers(ruleset, entry));
    case "changes":
      return checkChanges(ruleset, value);
    case "skill":
      return checkSkill(ruleset, value);
    case "name":
      return checkName(value);
    case "group":
      return checkKeys([value], peersOf(ruleset, shipped as string));
    case "kit":
      return listOf(value).forEach(checkKitEntry);
    case "damageTypes":
      return checkDamageTypes(listOf(value).map(textOf));
  }
}

function checkAddition(addition: unknown): void {
  const { name, note = "", icon, removed = false } = recordOf(addition, "name", "note", "icon", "removed");
  checkName(name);
  checkFlag(removed);
  need(textOf(note).length <= NOTE_LENGTH_LIMIT, "noteLength", `${NOTE_LENGTH_LIMIT}`);
  // Foundry refuses an effect whose image is anything else.
  if (icon !== undefined)
    need(/^[^\p{Cc}<>"]{1,400}\.(a?png|avif|bmp|gif|jpe?g|svg|tiff|webp)$/iu.test(textOf(icon)), "icon");
}

/** An ability of a condition, or one that everyone has, has no item to use up. */
export function needsNoItem({ usesUpItem }: Ability): boolean {
  return !usesUpItem;
}

function checkAbilities(stored: readonly unknown[]): void {
  const ids = stored.map((each) => {
    const ability = readAbility(each);
    need(ability, "shape");
    need(needsNoItem(ability), "ability");
    return ability.id;
  });
  need(new Set(ids).size === ids.length, "twice");
}

/** A type ends an effect's key, beside `all` and `magic`, so it can be neither of those and has no dot. */
function checkDamageTypes(types: readonly string[]): void {
  for (const type of types) {
    checkName(type);
    const isWord = /^[\p{L}\p{M}\p{N}]+(?:[ -][\p{L}\p{M}\p{N}]+)*$/u.test(type) && type === type.toLowerCase();
    need(isWord && type !== "all" && type !== "magic", "damageType", type);
  }
  need(new Set(types).size === types.length, "twice");
  need(types.includes(PHYSICAL), "noPhysical");
}

function checkTest(ruleset: Ruleset, entry: unknown): void {
  const { value, on, optional = false } = recordOf(entry, "value", "on", "optional");
  checkModifier(ruleset, value);
  checkFlag(optional);
  if (on !== undefined) checkKeys(on, keysIn(ruleset, "tests"));
}

function checkAttackers(ruleset: Ruleset, entry: unknown): void {
  const { value, only } = recordOf(entry, "value", "only");
  checkModifier(ruleset, value);
  if (only !== undefined) checkKeys([only], STRIKE_KINDS);
}

function checkChanges({ pools, stats }: Ruleset, changes: unknown): void {
  need(isRecord(changes), "shape");
  for (const [key, change] of Object.entries(changes)) {
    need(own(pools, key) ?? own(stats, key), "unknownName", key);
    const { add = 0, set = 0, halve = "up" } = recordOf(change, "add", "halve", "set");
    checkNumber(add, LIMITS.modifier);
    checkNumber(set, LIMITS.amount);
    need(Object.keys(change as object).length === 1 && (halve === "up" || halve === "down"), "shape");
  }
}

function checkSkill(ruleset: Ruleset, skill: unknown): void {
  const { name, attributes, removed = false } = recordOf(skill, "name", "attributes", "removed");
  checkFlag(removed);
  if (name !== undefined) checkName(name);
  if (attributes === undefined) return;
  checkKeys(attributes, keysIn(ruleset, "attributes"));
  need(listOf(attributes).length > 0, "noAttribute");
}

function checkKitEntry(entry: unknown): void {
  const { identifier, quantity = 1, equipped = false } = recordOf(entry, "identifier", "quantity", "equipped");
  textOf(identifier);
  checkNumber(quantity, { min: 1, max: 999 });
  checkFlag(equipped);
}

function checkName(name: unknown): void {
  need(textOf(name).trim() && textOf(name).length <= NAME_LENGTH_LIMIT, "name", `${NAME_LENGTH_LIMIT}`);
}

/** The modifiers, other than numbers, that a game's dice take notice of. */
function edgesIn({ mechanic }: Ruleset): readonly (typeof EDGES)[number][] {
  return mechanic.hasEdges ? EDGES : ["fail"];
}

function checkModifier(ruleset: Ruleset, value: unknown): void {
  if (!edgesIn(ruleset).some((edge) => edge === value)) checkNumber(value, LIMITS.modifier);
}

export function checkNumber(value: unknown, range: Range): asserts value is number {
  const step = range.places ? 10 ** -range.places : 1;
  need(isWithin(value, range), "range", `${range.min}|${range.max}|${step}`);
}

function checkFlag(value: unknown): void {
  need(typeof value === "boolean", "shape");
}

function checkKeys(value: unknown, allowed: readonly string[]): void {
  const keys = listOf(value).map(textOf);
  for (const key of keys) need(allowed.includes(key), "unknownName", key);
  need(new Set(keys).size === keys.length, "twice");
}

function textOf(value: unknown): string {
  need(typeof value === "string", "shape");
  return value;
}

function listOf(value: unknown): unknown[] {
  need(Array.isArray(value), "shape");
  need(value.length <= LIST_LIMIT, "tooMany", `${LIST_LIMIT}`);
  return value;
}

function recordOf(value: unknown, ...keys: string[]): Readonly<Record<string, unknown>> {
  need(isRecord(value), "shape");
  for (const key of Object.keys(value)) need(keys.includes(key), "unknownName", key);
  return value;
}
