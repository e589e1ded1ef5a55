import * as fields from "../data/fields.ts";
import { Hooks } from "../hooks.ts";
import type { Source } from "../protocol.ts";
import { session } from "../session.ts";
import { notModelled } from "../strict.ts";
import { getProperty, setProperty } from "../utils/helpers.ts";

/** Foundry 14's names, at the index of Foundry 13's mode. */
export const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

export const PRIORITIES: Source = {
  custom: 0,
  multiply: 10,
  add: 20,
  subtract: 20,
  downgrade: 30,
  upgrade: 40,
  override: 50,
};

const typeOf = (change: Source): string => (session.generation < 14 ? CHANGE_TYPES[change.mode] : change.type);

const COMBINE: Record<string, (current: any, delta: any) => unknown> = {
  add: (current, delta) => {
    if (current instanceof Set) return new Set(current).add(delta);
    if (Array.isArray(current)) return current.concat(delta);
    return current === null ? delta : typeof current === "boolean" ? current || delta : current + delta;
  },
  subtract: (current, delta) => (typeof current === "number" ? current - delta : current),
  multiply: (current, delta) => (typeof current === "number" ? current * delta : current),
  downgrade: (current, delta) => (typeof current === "number" ? Math.min(current, delta) : current),
  upgrade: (current, delta) => (typeof current === "number" ? Math.max(current, delta) : current),
  override: (_current, delta) => delta,
};

export function changesInOrder(effects: any[], phase?: string): Source[] {
  return effects
    .flatMap((effect) =>
      (session.generation < 14 ? effect : effect.system).changes.map((change: Source) => {
        return { ...change, effect, priority: change.priority ?? PRIORITIES[typeOf(change)] ?? 0 };
      }),
    )
    .filter((change) => change.key && (session.generation < 14 || change.phase === phase))
    .toSorted((a, b) => a.priority - b.priority);
}

/** With no field to go by, the type is guessed from the current value. A missing key gets the value as it is stored. */
function cast(value: any, current: unknown, field?: fields.DataField): unknown {
  if (field instanceof fields.NumberField) return Number(value);
  if (typeof current === "number") return Number(value) || 0;
  if (typeof current === "boolean") return String(value) === "true";
  return typeof current === "string" ? String(value) : value;
}

export function applyChange(actor: any, change: Source, overrides: Source): void {
  const { key, value } = change;
  const inSystem = key.startsWith("system.");
  const field = inSystem ? actor.system.schema?.getField(key.slice("system.".length)) : actor.schema.getField(key);
  const current = getProperty(actor, key) ?? null;
  const delta = cast(value, current, field);
  const combine = COMBINE[typeOf(change)];
  if (!combine) {
    Hooks.call("applyActiveEffect", actor, change, current, delta, overrides);
    if ((getProperty(actor, key) ?? null) !== current) overrides[key] = getProperty(actor, key);
    return;
  }
  if (session.generation >= 14 && String(value).includes("@")) notModelled("An @ reference in an effect");
  const result = combine(current, delta);
  if (result === current && typeOf(change) !== "override") return;
  // Foundry 14 validates the result (issue 9468). Clamping or refusing is unconfirmed; refusing loses the whole change.
  if (session.generation >= 14 && field instanceof fields.NumberField && field.validate(result)) return;
  setProperty(actor, key, (overrides[key] = result));
}
