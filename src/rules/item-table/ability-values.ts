import { isUsable, readAbility, type Ability } from "../abilities/ability.ts";
import { isCertain } from "../abilities/branch.ts";
import type { ItemType, Value, Values } from "./item-table.ts";

/** Starts the path of a value that belongs to the one ability which a table has columns for. */
export const ABILITY = "ability.";
export const WITH_ABILITY = ["weapon", "gear", "spell", "perk"] as const;

const ID = "use";
/** For each kind of outcome that has columns, its fields. Without the first there is no such outcome. */
const OUTCOMES = {
  damage: ["amount", "type", "magic", "ignoreArmor"],
  extraDamage: ["amount", "type"],
  heal: ["amount", "free"],
  condition: ["condition", "duration", "unit", "concentration"],
} as const;
const PARTS = { test: ["skill", "against"], resist: ["skill", "modifier", "half"] } as const;

type Group = Readonly<Record<string, unknown>>;

/** The table's ability among an item's stored ones, as flat values. What it does not have is blank. */
export function abilityValues(type: string, stored: readonly unknown[]): Values {
  if (!WITH_ABILITY.some((each) => each === type)) return {};
  const ability = readAbility(stored[indexIn(type, stored)]);
  const groups = [
    ...Object.entries(PARTS).map(([name, keys]) => [name, keys, ability?.[name as keyof typeof PARTS]] as const),
    ...Object.entries(OUTCOMES).map(([kind, keys]) => [kind, keys, ability && outcomeOf(ability, kind)] as const),
  ];
  const entries: [string, unknown][] = [
    ["prices", ability?.prices.length ? JSON.stringify(ability.prices) : ""],
    ["targets", ability?.targets],
    ["action", ability?.action],
    ["range", ability?.range],
    ["usesUpItem", ability?.usesUpItem],
    ...groups.flatMap(([name, keys, group]) =>
      keys.map((key): [string, unknown] => [`${name}.${key}`, (group as Group | null)?.[key]]),
    ),
  ];
  return Object.fromEntries(entries.map(([path, value]) => [ABILITY + path, (value ?? "") as Value]));
}

/** The values to write out. An ability that does nothing which has a column, such as a lantern's, is left out whole. */
export function writtenValues(type: string, stored: readonly unknown[]): Values {
  if (stored.length === 0) return abilityValues(type, stored);
  const values = abilityValues(type, stored);
  const isWritten = type === "spell" || abilitiesWith(type as ItemType, [], values).length > 0;
  return isWritten ? values : abilityValues(type, []);
}

/**
 * An item's abilities with these values in the table's one, which is added or dropped as needed. A blank value is the
 * usual one. All else stays as it is stored, and if nothing changes, the list itself is returned.
 */
export function abilitiesWith(type: ItemType, stored: readonly unknown[], given: Values): readonly unknown[] {
  const index = indexIn(type, stored);
  const old = readAbility(stored[index]);
  const values = { ...abilityValues(type, stored), ...given };
  const at = (path: string): Value | undefined => (values[ABILITY + path] === "" ? undefined : values[ABILITY + path]);
  const group = (name: string, keys: readonly string[]): Group | null =>
    at(`${name}.${keys[0]}`) ? Object.fromEntries(keys.map((key) => [key, at(`${name}.${key}`)])) : null;

  const outcomes: (Group | null)[] = [...(old?.outcomes ?? [])];
  for (const [kind, keys] of Object.entries(OUTCOMES)) {
    const [was, fields] = [old && outcomeOf(old, kind), group(kind, keys)];
    const magic = kind === "damage" && { magic: fields?.magic ?? type === "spell" };
    outcomes[was ? outcomes.indexOf(was) : outcomes.length] = fields && { ...was, kind, ...fields, ...magic };
  }
  const ability = readAbility({
    ...(old ?? { id: freeId(stored), ...(type === "weapon" && { when: "onHit", tags: { all: ["item"] } }) }),
    prices: JSON.parse(`${at("prices") ?? "[]"}`) as unknown,
    action: at("action") ?? { spell: "spell", perk: "action" }[type as string],
    targets: at("targets"),
    range: at("range"),
    usesUpItem: at("usesUpItem"),
    test: group("test", PARTS.test),
    resist: group("resist", PARTS.resist),
    outcomes: outcomes.filter(Boolean),
  });
  if (!ability) return stored;
  // Targets that nobody chose follow the rest, or damage that is added later would fall on the user.
  const isChosen = given[`${ABILITY}targets`] ?? (old && old.targets !== usualTargets(type, old));
  if (!isChosen) ability.targets = usualTargets(type, ability);

  if (JSON.stringify(ability) === JSON.stringify(old)) return stored;
  if (type !== "spell" && isEmpty(ability)) return old ? stored.toSpliced(index, 1) : stored;
  return old ? stored.with(index, ability) : [...stored, ability];
}

/** The first that is used, or for a weapon the first that acts on its every hit. */
function indexIn(type: string, stored: readonly unknown[]): number {
  return stored.map(readAbility).findIndex((ability) => {
    if (!ability || type !== "weapon") return ability && isUsable(ability);
    const { id, when, whose, tags, provided } = ability;
    const isAlways = !provided && tags.all.join() === "item" && tags.any.length + tags.none.length === 0;
    return when === "onHit" && whose === "own" && (id === ID || isAlways);
  });
}

/** What befalls the user besides, such as a backlash, has no column. Nor has what happens only in some cases. */
function outcomeOf({ outcomes, when, targets }: Ability, kind: string): Group | undefined {
  const isAlone = when === "used" && targets === "self";
  return outcomes.find(
    (each) => each.kind === kind && isCertain(each) && (isAlone || !("to" in each) || each.to !== "self"),
  );
}

function usualTargets(type: ItemType, { outcomes, resist, test, range }: Ability): Ability["targets"] {
  if (type === "weapon") return "self";
  if (type === "spell" || resist || test?.against || outcomes.some(({ kind }) => kind === "damage")) return "several";
  return type === "gear" || range > 0 || outcomes.some(({ kind }) => kind in OUTCOMES) ? "one" : "self";
}

function isEmpty({ name, provided, prices, uses, usesUpItem, test, resist, ends, outcomes }: Ability): boolean {
  return ![name, provided, prices.length, uses, usesUpItem, test, resist, ends.length, outcomes.length].some(Boolean);
}

function freeId(stored: readonly unknown[], id = ID): string {
  return stored.some((each) => (each as Group | null)?.id === id) ? freeId(stored, `${id}${stored.length}`) : id;
}
