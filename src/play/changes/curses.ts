import { isCursed } from "../../data/item/disguise.ts";
import type { PhysicalItem } from "../../data/types.ts";
import { escapesCurse, type CursedStack } from "../../rules/inventory/curse.ts";
import { Refusal } from "../../rules/refusal.ts";
import { documentAt, uuidOf, type Write } from "./writes.ts";

/** Whether a curse holds an item to its bearer. A chest or a merchant parts with one freely. */
export function isBound(item: unknown): item is PhysicalItem {
  return isCursed(item) && (item as Item.Implementation).actor?.isCreature() === true;
}

/** Why a player may not make these writes, if they would take a cursed item off its bearer or away from it. */
export function objectionOfCurse(writes: readonly Write[]): Refusal | null {
  for (const write of writes.filter(({ type }) => type === "Item")) {
    const item: unknown = documentAt(uuidOf(write));
    if (!isBound(item)) continue;
    // The pieces of a stack that is split or merged stay with their bearer under other ids.
    const changes = writes
      .filter(({ type, parent }) => type === "Item" && parent === write.parent)
      .map((each) => ({ ...each, stored: documentAt(uuidOf(each))?._source }))
      .filter(({ stored, data }) => isSameCurse(item, stored ?? data));
    const before = changes.flatMap(({ stored }) => (stored ? stackIn(stored) : []));
    const after = changes.flatMap(({ action, stored = {}, data }) =>
      action === "delete" ? [] : { ...stackIn(stored), ...stackIn(data) },
    );
    if (escapesCurse(before, after)) return new Refusal("cursed", { item: item.name });
  }
  return null;
}

function isSameCurse({ _source: { name } }: PhysicalItem, data: object): boolean {
  return Reflect.get(data, "name") === name && foundry.utils.getProperty(data, "system.cursed") === true;
}

function stackIn(data: object): CursedStack {
  return Reflect.get(data, "system") as CursedStack;
}
