// Time passes between a plan and its writes: a trip to the server, or much longer if a client drops out. Meanwhile a
// user or a macro may edit the same document. So a write notes what it started from, and gives way to such an edit.
import { clamp, LIMITS, type Range } from "../../rules/limits.ts";
import { isSame, own } from "../../rules/records.ts";
import { documentAt, isPlain, uuidOf, type Write } from "./writes.ts";

type Values = Write["data"];

/** An action moves these between actors. Its step is added to a later edit, so that nothing is lost or doubled. */
const COUNTED: Readonly<Record<string, Range>> = { "system.money": LIMITS.money, "system.quantity": LIMITS.quantity };

/** Only commands write an actor's history, and they wait for the journal. Noting it would double a journal's size. */
const NOT_NOTED = "system.history";

/** Notes on a write the values that it will replace. */
export function withValuesBefore(write: Write): Write {
  const source = sourceOf(write);
  if (!source || write.action === "create") return write;
  if (write.action === "update") return { ...write, before: valuesAt(source, write.data) };
  return write.type === "Item" ? { ...write, before: valuesAt(source, { system: { quantity: 0 } }) } : write;
}

/** The write as it must be made now. Call this only for a write that has not been made yet. */
export function withLaterChanges({ before, ...write }: Write): Write {
  const source = sourceOf(write);
  if (!source || !before) return write;
  if (write.action === "update") return { ...write, data: merged(write.data, before, source) };
  // A stack that was to go whole may have grown, and then only the old pieces go.
  const quantity = numberAt(source, "system.quantity") - numberAt(before, "system.quantity");
  return quantity > 0 ? { ...write, action: "update", data: { ...write.data, system: { quantity } } } : write;
}

/** Whether a write gives its actor items or money. */
export function isGain({ action, type, data, before = {} }: Write): boolean {
  if (action === "create") return type === "Item";
  return Object.keys(COUNTED).some((path) => numberAt(data, path) > numberAt(before, path));
}

function merged(wanted: Values, before: Values, stored: unknown, prefix = ""): Values {
  const values: Values = {};
  for (const [key, value] of Object.entries(wanted)) {
    const [was, now] = [before[key], valueAt(stored, key)];
    const range = own(COUNTED, prefix + key);
    if (isBranch(value) && isPlain(was)) {
      const inner = merged(value, was, now, `${prefix}${key}.`);
      if (isBranch(inner)) values[key] = inner;
    } else if (was === undefined || isSame(was, now)) values[key] = value;
    else if (range) values[key] = clamp(Number(now) + Number(value) - Number(was), range.min, range.max);
  }
  return values;
}

/** The stored values at the keys that an update has. */
function valuesAt(stored: unknown, update: Values, prefix = ""): Values {
  const values: Values = {};
  for (const [key, value] of Object.entries(update)) {
    if (prefix + key === NOT_NOTED) continue;
    const now = valueAt(stored, key);
    values[key] = isBranch(value) ? valuesAt(now, value, `${prefix}${key}.`) : structuredClone(now);
  }
  return values;
}

/** Foundry merges an object key by key, and replaces anything else whole. */
function isBranch(value: unknown): value is Values {
  return isPlain(value) && Object.keys(value).length > 0;
}

/** A missing value is null here, since a journal is JSON. */
function valueAt(stored: unknown, key: string): unknown {
  return (isPlain(stored) ? own(stored, key) : null) ?? null;
}

/** It is NaN where there is no number, so that every comparison with it fails. */
function numberAt(values: object, path: string): number {
  const value: unknown = foundry.utils.getProperty(values, path);
  return typeof value === "number" ? value : NaN;
}

function sourceOf(write: Write): object | undefined {
  return write.type === "Time" ? undefined : documentAt(uuidOf(write))?._source;
}
