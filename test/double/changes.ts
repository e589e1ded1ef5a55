// Changes to stored JSON, for the server and the clients alike. They travel in Foundry 13's notation: `-=key` and `==key`.
import type { Source } from "./protocol.ts";

export function isPlain(value: unknown): value is Source {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Anything but arrays, dates and plain objects is shared, as in Foundry: sets and class instances too. */
export function deepClone<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(deepClone) as T;
  if (value instanceof Date) return new Date(value) as T;
  if (!isPlain(value)) return value;
  const copy: Source = {};
  for (const key of Object.keys(value)) copy[key] = deepClone(value[key]);
  return copy as T;
}

export function same(a: any, b: any): boolean {
  if (a === b) return true;
  if (!(Array.isArray(a) && Array.isArray(b)) && !(isPlain(a) && isPlain(b))) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same((a as any)[key], (b as any)[key]));
}

export const bareKey = (key: string) => key.replace(/^[-=]=/, "");

/** Objects merge; an array is replaced whole. */
export function applyChanges(target: Source, changes: Source): Source {
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined || bareKey(key) === "__proto__") continue;
    if (key.startsWith("-=")) {
      if (value !== null) throw new Error(`The deletion key "${key}" must have the value null.`);
      delete target[key.slice(2)];
    } else if (key.startsWith("==")) target[key.slice(2)] = deepClone(value);
    else if (isPlain(value)) target[key] = applyChanges(isPlain(target[key]) ? target[key] : {}, value);
    else target[key] = deepClone(value);
  }
  return target;
}

export function changesBetween(before: Source, after: Source): Source {
  const changes: Source = {};
  for (const key of Object.keys(before)) {
    if (after[key] === undefined && before[key] !== undefined) changes[`-=${key}`] = null;
  }
  for (const [key, value] of Object.entries(after)) {
    if (value === undefined || same(before[key], value)) continue;
    changes[key] = isPlain(value) && isPlain(before[key]) ? changesBetween(before[key], value) : value;
  }
  return changes;
}

/** The source of an unlinked token's actor. An item in the delta replaces the base's item whole. */
export function applyDelta(base: Source, delta: Source | null): Source {
  const { items = [], effects = [], ...changes } = delta ?? {};
  const actor = applyChanges(deepClone(base), changes);
  for (const [field, own] of Object.entries<Source[]>({ items, effects })) {
    const children = new Map([...(actor[field] ?? []), ...deepClone(own)].map((child) => [child._id, child]));
    actor[field] = [...children.values()].filter((child) => !child._tombstone);
  }
  actor._id = base._id;
  return actor;
}
