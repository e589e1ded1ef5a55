import type { LoadRule } from "../games/ruleset.ts";

export const CARRY_STATES = ["equipped", "carried", "left"] as const;
export type Carry = (typeof CARRY_STATES)[number];

/** What load needs to know of a physical item. */
export interface Burden {
  readonly id: string;
  readonly bulk: number;
  readonly quantity: number;
  readonly carry: Carry;
  readonly container: string | null;
  readonly isContainer: boolean;
  /** Body armor, as opposed to a shield. */
  readonly isSuit: boolean;
  readonly weightlessWorn: boolean;
  /** The Bulk that fits inside, if there is a limit. */
  readonly capacity: number | null;
}

export interface Placement {
  /** The container that really holds it: never a missing one, nor one inside itself. */
  readonly parent: string | null;
  /** How it is really carried: a packed item is never in use, and is left behind if its container is. */
  readonly carry: Carry;
  /** What this row adds to the load, without its contents. */
  readonly bulk: number;
}

export interface Weighing {
  readonly bulk: number;
  readonly placements: ReadonlyMap<string, Placement>;
}

/** Weighs in hundredths, so that the rows add up to the total exactly. */
export function weigh(rule: LoadRule, items: readonly Burden[]): Weighing {
  const parents = parentsOf(items);
  const placements = new Map<string, Placement>();
  // One suit and one backpack are worn at a time, whatever is stored.
  const slotsTaken = new Set<string>();
  let total = 0;
  for (const item of items) {
    const parent = parents.get(item);
    let carry = parent ? carryInside(parent, parents) : item.carry;
    if (carry === "equipped" && item.quantity === 0) carry = "carried";
    const slot = carry === "equipped" ? slotOf(item) : null;
    if (slot && slotsTaken.has(slot)) carry = "carried";
    if (slot) slotsTaken.add(slot);

    const worn = carry === "equipped" ? 1 : 0;
    const pieces = worn * factorOf(rule, item, true) + (item.quantity - worn) * factorOf(rule, item, false);
    const hundredths = carry === "left" ? 0 : Math.round(item.bulk * 100 * pieces * (parent ? rule.factors.packed : 1));
    total += hundredths;
    placements.set(item.id, { parent: parent?.id ?? null, carry, bulk: hundredths / 100 });
  }
  return { bulk: total / 100, placements };
}

/** The place on the body that only one item can fill, if this item needs one. */
export function slotOf(item: Pick<Burden, "isSuit" | "weightlessWorn">): "suit" | "back" | null {
  if (item.isSuit) return "suit";
  return item.weightlessWorn ? "back" : null;
}

export function loadLevel(rule: LoadRule, bulk: number, capacity: number): number {
  return rule.levels.findLastIndex(({ above }) => bulk > above * capacity) + 1;
}

export function factorOf({ factors }: LoadRule, { isSuit, weightlessWorn }: Burden, worn: boolean): number {
  if (isSuit) return worn ? factors.wornSuit : factors.carriedSuit;
  return worn && weightlessWorn ? factors.wornPack : 1;
}

function parentsOf(items: readonly Burden[]): Map<Burden, Burden> {
  const containers = new Map(items.filter((item) => item.isContainer).map((item) => [item.id, item]));
  const parents = new Map<Burden, Burden>();
  for (const item of items) {
    const parent = item.container === null ? undefined : containers.get(item.container);
    if (parent && outermost(parent, parents) !== item) parents.set(item, parent);
  }
  return parents;
}

function outermost(item: Burden, parents: ReadonlyMap<Burden, Burden>): Burden {
  let outer = item;
  for (let next = parents.get(outer); next; next = parents.get(outer)) outer = next;
  return outer;
}

function carryInside(container: Burden, parents: ReadonlyMap<Burden, Burden>): Carry {
  return outermost(container, parents).carry === "left" ? "left" : "carried";
}
