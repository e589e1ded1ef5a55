import { DAY, HOUR, MINUTE } from "../rules/time.ts";
import { isFoundry14 } from "./generation.ts";

/** Foundry 13 has a field for each unit; 14 has one value and its units, and still reads 13's shape from macros. */
interface StoredDuration {
  rounds?: number | null | undefined;
  seconds?: number | null | undefined;
  value?: number | null | undefined;
  units?: string | undefined;
}

/** An effect, or just its stored data. */
export type StoredEffect = Pick<ActiveEffect.Implementation, "_source">;

/** How many rounds an effect lasts, as it is stored or as an update would leave it. */
export function roundsOf(effect: StoredEffect, changes: { duration?: unknown } = {}): number | null {
  const { rounds, value, units }: StoredDuration = { ...effect._source.duration, ...(changes.duration as object) };
  const count = rounds ?? (units === "rounds" ? value : null) ?? 0;
  return count > 0 ? count : null;
}

export interface Duration {
  /** Null for no limit. */
  count: number | null;
  units: string;
}

export function durationUnits(): string[] {
  return ["rounds", "turns", "seconds", ...(isFoundry14() ? ["minutes", "hours", "days", "months", "years"] : [])];
}

export function durationOf(effect: StoredEffect): Duration {
  const stored: StoredDuration & Record<string, unknown> = { ...effect._source.duration };
  const units = stored.units ?? durationUnits().find((unit) => stored[unit]) ?? "rounds";
  const count = Number(stored.value ?? stored[units]);
  return count > 0 ? { count, units } : { count: null, units: "rounds" };
}

/** Leaves one unit only, or no duration at all. On 14 an effect with an `expiry` would still end at that event. */
export function updateForDuration({ count, units }: Duration): ActiveEffect.UpdateData {
  const duration = isFoundry14()
    ? { value: count, units, expired: false, ...((units !== "turns" || count === null) && { expiry: null }) }
    : { rounds: null, seconds: null, turns: null, [units]: count };
  return { duration } as ActiveEffect.UpdateData;
}

const SECONDS_IN: Readonly<Record<string, number>> = { seconds: 1, minutes: MINUTE, hours: HOUR, days: DAY };

/** How long an effect lasts by the clock, as it is stored or as an update would leave it. Months are left to Foundry. */
export function secondsOf(effect: StoredEffect, changes: { duration?: unknown } = {}): number | null {
  const {
    seconds,
    value,
    units = "",
  }: StoredDuration = { ...effect._source.duration, ...(changes.duration as object) };
  return (seconds ?? (value ?? 0) * (SECONDS_IN[units] ?? 0)) || null;
}

/** The world time at which it began. Foundry notes that only for an effect that is created on an actor. */
export function startOf({ _source }: StoredEffect): number | null {
  const { start, duration } = _source as { start?: { time?: number } | null; duration?: { startTime?: number | null } };
  return (isFoundry14() ? start?.time : duration?.startTime) ?? null;
}

/** On 14 `start` may be null, and a part cannot be written onto that, so it is written whole. */
export function updateForStart(time: number): ActiveEffect.UpdateData {
  const start = { time, combat: null, combatant: null, initiative: null, round: null, turn: null };
  return (isFoundry14() ? { start } : { duration: { startTime: time } }) as ActiveEffect.UpdateData;
}

/** Foundry 14 draws an effect's icon only while it has a duration, unless it is told always to. */
export function dataToShowIcon(): object {
  return isFoundry14() ? { showIcon: 2 } : {};
}
