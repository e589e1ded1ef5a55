import { t } from "../../i18n.ts";
import { allAttributes } from "../../rules/creature/attribute-tree.ts";
import { hasValue } from "../../rules/creature/creature.ts";
import type { KitEntry, Ruleset } from "../../rules/games/ruleset.ts";
import {
  ADDED_AT,
  additionAt,
  isAdditionPath,
  withAdditions,
  type Addition,
} from "../../rules/house-rules/additions.ts";
import { safeCreature } from "../../rules/house-rules/fallback.ts";
import { faultOf, type Fault } from "../../rules/creature/fault.ts";
import { houseOf, overlay, type Rules } from "../../rules/house-rules/overlay.ts";
import { valueAt } from "../../rules/house-rules/paths.ts";
import { NEWCOMER } from "../../rules/house-rules/sample.ts";
import { checkFormula } from "../../rules/creature/scopes.ts";
import { shippedValue, slotAt, type Scope } from "../../rules/house-rules/slots.ts";
import { readFormula } from "../../rules/text/typed-formula.ts";
import { isRecord, isSame, own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { readDice } from "../../rules/text/dice.ts";
import { formula } from "../../rules/text/formula.ts";
import { isSameName } from "../../rules/text/fold.ts";
import { refusalOf } from "./causes.ts";
import { formulaSpellings } from "./spellings.ts";

const RULES_LIMIT = 400;

/** A book that is older than these conditions may have its own under the same name, and must still import. */
const LATER_CONDITIONS = ["bleeding", "grit", "warded", "cover", "surprised", "concentrating"];

/** The names of the compendium's equipment, by identifier. */
export type Equipment = ReadonlyMap<string, string>;

/**
 * The rules to store, as differences only, or a refusal with the first cause. A stored rule that was faulty already
 * and is unchanged is no cause, and stays.
 */
export function vet(shipped: Ruleset, before: Rules, wanted: Rules, equipment: Equipment): Rules {
  const game = withAdditions(shipped, wanted);
  if (Object.keys(wanted).length > RULES_LIMIT) throw new Refusal("tooManyHouseRules", { max: RULES_LIMIT });
  const isOld = (path: string): boolean => isSame(own(before, path), wanted[path]);
  const entries = Object.entries(wanted).flatMap(([path, value]) => {
    if (isOld(path)) return [[path, value] as const];
    let tidy: unknown;
    const fault = faultOf(path, () => (tidy = tidied(game, path, value)));
    if (fault) throw refusalOf(game, fault);
    return slotAt(game, path) && !isAdditionPath(path) && isSame(tidy, defaultOf(game, path))
      ? []
      : [[path, tidy] as const];
  });
  const rules = Object.fromEntries(entries);
  const known = new Set(faultsIn(game, before, equipment).map(({ path }) => path));
  const fault = faultsIn(game, rules, equipment).find(({ path }) => !(known.has(path) && isOld(path)));
  if (fault) throw refusalOf(game, fault);
  return rules;
}

/** What a path holds without a house rule. */
export function defaultOf(game: Ruleset, path: string): unknown {
  const isName = slotAt(game, path)?.kind === "name";
  return isName ? shippedName(game, "attribute", path.split("/")[1] ?? "") : shippedValue(game, path);
}

export function shippedName({ id }: Ruleset, kind: string, key: string): string {
  return t(`Games.${id}.${kind}.${key}`);
}

function tidied(game: Ruleset, path: string, value: unknown): unknown {
  const slot = slotAt(game, path);
  if (slot?.kind === "formula") return tidiedFormula(game, value, slot.scope);
  if (slot?.kind === "formulas" && Array.isArray(value))
    return value.map((text) => tidiedFormula(game, text, "creature"));
  if (slot?.kind === "dice" && typeof value === "string") return readDice(value) ?? value;
  if (slot?.kind === "name") return tidiedName(value);
  if (slot?.kind === "added" && isRecord(value)) {
    const parts = Object.entries({ ...value, name: tidiedName(value.name), note: tidiedName(value.note) });
    return Object.fromEntries(parts.filter(([part, given]) => part === "name" || Boolean(given)));
  }
  if (slot?.kind !== "skill" || !isRecord(value)) return value;

  const key = path.slice("skills/".length);
  const skill = own(game.skills, key);
  const shipped = {
    removed: false,
    ...(skill && { name: shippedName(game, "skill", key), attributes: skill.attributes }),
  };
  const inOrder = (part: unknown): unknown => (Array.isArray(part) ? part.toSorted((a, b) => (a < b ? -1 : 1)) : part);
  const parts = Object.entries({ ...value, name: tidiedName(value.name) });
  return Object.fromEntries(
    parts.filter(
      ([part, given]) => given !== undefined && !isSame(inOrder(given), inOrder(own<unknown>(shipped, part))),
    ),
  );
}

/** One that is in the stored form already keeps its meaning. */
function tidiedFormula(game: Ruleset, value: unknown, scope: Scope): unknown {
  const text = typeof value === "number" ? `${value}` : value;
  if (typeof text !== "string") return value;
  const isStoredForm = !faultOf("", () => checkFormula(game, text, scope));
  // A number that the GM added may be called what a condition is, and is then the one that is meant.
  return isStoredForm && ![...formula(text).names].some((name) => hasValue(game, name))
    ? text
    : readFormula(text, formulaSpellings(game, scope));
}

function tidiedName(name: unknown): unknown {
  return typeof name === "string"
    ? name
        .normalize()
        .replaceAll(/[\s\p{Cc}]+/gu, " ")
        .trim()
    : name;
}

function faultsIn(shipped: Ruleset, rules: Rules, equipment: Equipment): Fault[] {
  const game = withAdditions(shipped, rules);
  const ruleset = overlay(game, rules);
  const { faults: standing = [], names = new Map<string, string>(), inForce = {} } = houseOf(ruleset) ?? {};
  const faults = [...standing];
  safeCreature(ruleset, NEWCOMER, (fault) => faults.push(fault));

  const label = (kind: string, key: string): string => names.get(`${kind}.${key}`) ?? shippedName(game, kind, key);
  const labels = [
    ...Object.keys(allAttributes(game)).map((key) => label("attribute", key)),
    ...Object.keys({ ...game.skills, ...ruleset.skills }).map((key) => label("skill", key)),
  ].map((name) => name.toLowerCase());
  /** The names that an addition could be mistaken for: in a formula, a number's are all that a formula may name. */
  const rivalsOf = (path: string): string[] => {
    const { kind = "stat", key } = additionAt(path) ?? {};
    const others = Object.keys(valueAt(game, ADDED_AT[kind]) ?? {}).filter(
      (other) => other !== key && !LATER_CONDITIONS.includes(other),
    );
    const abbreviations = Object.values(allAttributes(game)).map(({ abbreviation }) => abbreviation);
    const inFormulas = [...labels, ...abbreviations, ...Object.keys(game.pools).map((pool) => label("pool", pool))];
    return [...others.map((other) => label(kind, other)), ...(kind === "stat" ? inFormulas : [])];
  };
  for (const [path, value] of Object.entries(inForce)) {
    const kind = slotAt(game, path)?.kind;
    const name = kind === "name" ? (value as string) : kind === "skill" && (value as { name?: string }).name;
    if (name && labels.filter((other) => other === name.toLowerCase()).length > 1)
      faults.push({ path, problem: "nameTaken", detail: name });
    if (kind === "added" && rivalsOf(path).some((other) => isSameName(other, (value as Addition).name)))
      faults.push({ path, problem: "nameTaken", detail: (value as Addition).name });
    const stray = kind === "kit" && (value as KitEntry[]).find(({ identifier }) => !equipment.has(identifier));
    if (stray) faults.push({ path, problem: "unknownName", detail: stray.identifier });
  }
  return faults;
}
