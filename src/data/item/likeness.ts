import type { PhysicalItem } from "../types.ts";
import { contentsOf } from "./contents.ts";

/** What says where a stack is and how it got there, not what it is. */
export const OF_THE_STACK = ["quantity", "container", "carry", "stamp", "contents"];
const OF_THE_COPY = ["_id", "_stats", "origin", "sort"];

/** Whether two items differ only in where they are and how many, and neither holds anything. */
export function isAlike(a: PhysicalItem, b: PhysicalItem): boolean {
  if (a.name !== b.name || a.type !== b.type || a.uuid === b.uuid || likeness(a) !== likeness(b)) return false;
  return contentsOf(a).length === 0 && contentsOf(b).length === 0;
}

/** Whether two stacks of one actor can become one. What is worn stays apart. */
export function canJoin(a: PhysicalItem, b: PhysicalItem): boolean {
  return isAlike(a, b) && !a.isInUse && !b.isInUse;
}

function likeness(item: PhysicalItem): string {
  const { img, effects, flags } = item._source;
  const told = [
    img,
    without(item.system._source, OF_THE_STACK),
    effects.map((effect) => without(effect, OF_THE_COPY)),
    withoutEmpty(flags),
  ];
  return JSON.stringify(told, (_, value: unknown) =>
    value && typeof value === "object" && !Array.isArray(value) ? without(value, []) : value,
  );
}

/** A module may leave an empty flag on each item that it moves. */
function withoutEmpty(value: unknown): unknown {
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  const kept = Object.entries(value)
    .map(([key, inner]) => [key, withoutEmpty(inner)] as const)
    .filter(([, inner]) => inner !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** With its keys in order, since equal data may have been written in any. */
function without(data: object, keys: readonly string[]): object {
  const kept = Object.entries(data).filter(([key]) => !keys.includes(key));
  return Object.fromEntries(kept.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}
