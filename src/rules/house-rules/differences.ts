import type { Ruleset } from "../games/ruleset.ts";
import { isRecord, valueAt } from "./paths.ts";
import { slotAt } from "./slots.ts";

/** What a path holds without a house rule, in the form of one. */
export function shippedValue(game: Ruleset, path: string): unknown {
  const slot = slotAt(game, path);
  if (slot?.kind === "skill" || slot?.kind === "added") return {};
  const value = valueAt(game, path) ?? slot?.absent;
  return slot?.kind === "switch" ? Boolean(value) : value;
}

/** Equal as JSON, whatever the order of keys. */
export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}

function sorted(_key: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))) : value;
}
