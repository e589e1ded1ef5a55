import type { EffectChange } from "../rules/creature/effects.ts";
import type { StoredEffect } from "./effect-duration.ts";
import { isFoundry14 } from "./generation.ts";

/** Foundry 14's names, at the index of Foundry 13's number for each. */
const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"] as const;

interface StoredChange extends Pick<EffectChange, "key" | "priority" | "phase"> {
  mode?: number;
  type?: string;
  value: unknown;
}

interface EffectSource {
  changes?: StoredChange[];
  system?: { changes?: StoredChange[] };
}

export function changeTypes(): string[] {
  return isFoundry14() ? [...CHANGE_TYPES, "subtract"] : [...CHANGE_TYPES];
}

export function changesOf(effect: StoredEffect): EffectChange[] {
  return storedChanges(effect).map(({ mode = 0, type, value, ...rest }) => ({
    ...rest,
    type: type ?? CHANGE_TYPES[mode] ?? `custom.${mode}`,
    value: typeof value === "string" ? value : JSON.stringify(value),
  }));
}

/** Replaces the change at an index, adds one past the end, or removes one. Priorities and phases are kept. */
export function updateForChange(
  effect: ActiveEffect.Implementation,
  index: number,
  change: EffectChange | null,
): ActiveEffect.UpdateData {
  const stored = storedChanges(effect);
  const changes = stored.toSpliced(index, 1, ...(change ? [{ ...stored[index], ...toStored(change) }] : []));
  return (isFoundry14() ? { system: { changes } } : { changes }) as ActiveEffect.UpdateData;
}

/** The part of a new effect's data that holds its changes. */
export function dataForChanges(wanted: readonly EffectChange[]): object {
  const changes = wanted.map(toStored);
  return isFoundry14() ? { system: { changes } } : { changes };
}

/** Keeps Foundry from applying some of an effect's changes. Only the prepared list loses them, never the stored one. */
export function withholdChanges(
  effect: ActiveEffect.Implementation,
  isWithheld: (change: StoredChange) => boolean,
): void {
  const prepared = (isFoundry14() ? effect.system : effect) as { changes?: StoredChange[] };
  if (prepared.changes?.some(isWithheld)) prepared.changes = prepared.changes.filter((change) => !isWithheld(change));
}

function storedChanges(effect: StoredEffect): StoredChange[] {
  const source = effect._source as EffectSource;
  // An effect that is kept in a card is not migrated by Foundry, and may be in the shape of 13.
  return (
    (isFoundry14() ? source.system?.changes : undefined) ??
    (Object.hasOwn(source, "changes") && !source.system?.changes ? source.changes : undefined) ??
    []
  );
}

function toStored({ type, ...rest }: EffectChange): StoredChange {
  if (isFoundry14()) return { ...rest, type };
  const mode = (CHANGE_TYPES as readonly string[]).indexOf(type);
  return { ...rest, mode: mode < 0 ? Number(type.split(".")[1]) : mode };
}
