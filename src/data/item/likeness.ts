import { isRecord, isSame } from "../../rules/records.ts";
import { SYSTEM_ID } from "../../settings.ts";
import type { PhysicalItem } from "../types.ts";
import { contentsOf } from "./contents.ts";

/** The fields in which two stacks of the same item may differ. */
export const OF_THE_STACK = ["quantity", "usesSpent", "container", "carry", "stamp", "contents"];
const OF_THE_COPY = ["_id", "_stats", "origin", "sort"];
/** The stamps of the actions that last changed a stack say nothing of what it is. */
const NO_STAMPS = { [SYSTEM_ID]: { actions: null } };

/** Whether two items differ only in their place, their quantity and their spent uses, and neither holds anything. */
export function isAlike(a: PhysicalItem, b: PhysicalItem): boolean {
  if (a.name !== b.name || a.type !== b.type || a.uuid === b.uuid || !isSame(likeness(a), likeness(b))) return false;
  return contentsOf(a).length === 0 && contentsOf(b).length === 0;
}

/** Whether two stacks of one actor can become one. What is worn stays apart. */
export function canJoin(a: PhysicalItem, b: PhysicalItem): boolean {
  return isAlike(a, b) && !a.isInUse && !b.isInUse;
}

function likeness(item: PhysicalItem): unknown[] {
  const { name, img, effects, flags } = item._source;
  return [
    name,
    img,
    without(item.system._source, OF_THE_STACK),
    effects.map((effect) => without(effect, OF_THE_COPY)),
    withoutEmpty(foundry.utils.mergeObject(flags, NO_STAMPS, { inplace: false })),
  ];
}

/** A module may leave an empty flag on each item that it moves. */
function withoutEmpty(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const kept = Object.entries(value)
    .map(([key, inner]) => [key, withoutEmpty(inner)] as const)
    .filter(([, inner]) => inner !== undefined && inner !== null);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

function without(data: object, keys: readonly string[]): object {
  return Object.fromEntries(Object.entries(data).filter(([key]) => !keys.includes(key)));
}
