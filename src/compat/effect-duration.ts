import { DAY, HOUR, MINUTE } from "../rules/time.ts";
import { isFoundry14 } from "./generation.ts";

/** Foundry 13 has a field for each unit; 14 has one value and its units, and still reads 13's shape from macros. */
interface StoredDuration {
  rounds?: number | null | undefined;
  seconds?: number | null | undefined;
  value?: number | null | undefined;
  units?: string | undefined;
}

/** How many rounds an effect lasts, as it is stored or as an update would leave it. */
export function roundsOf(effect: ActiveEffect.Implementation, changes: { duration?: unknown } = {}): number | null {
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

export function durationOf(effect: ActiveEffect.Implementation): Duration {
  const stored: StoredDuration & Record<string, unknown> = { ...effect._source.duration };
  const units = stored.units ?? durationUnits().find((unit) => stored[unit]) ?? "rounds";
  const count = Number(stored.value ?? stored[units]);
  return count > 0 ? { count, units } : { count: null, units: "rounds" };
}

/** Leaves one unit only, or no duration at all. */
export function updateForDuration({ count, units }: Duration): ActiveEffect.UpdateData {
  const duration = isFoundry14()
    ? { value: count, units, expired: false, ...(units === "rounds" && { expiry: null }) }
    : { rounds: null, seconds: null, turns: null, [units]: count };
  return { duration } as ActiveEffect.UpdateData;
}

const SECONDS_IN: Readonly<Record<string, number>> = { seconds: 1, minutes: MINUTE, hours: HOUR, days: DAY };

/** How long an effect lasts by the clock, as it is stored or as an update would leave it. Months are left to Foundry. */
export function secondsOf(effect: ActiveEffect.Implementation, changes: { duration?: unknown } = {}): number | null {
  const {
    seconds,
    value,
    units = "",
  }: StoredDuration = { ...effect._source.duration, ...(changes.duration as object) };
  return (seconds ?? (value ?? 0) * (SECONDS_IN[units] ?? 0)) || null;
}

/** The world time at which it began. Foundry notes that only for an effect that is created on an actor. */
export function startOf({ _source }: ActiveEffect.Implementation): number | null {
  const { start, duration } = _source as { start?: { time?: number } | null; duration: { startTime?: number | null } };
  return start?.time ?? duration.startTime ?? null;
}

export function updateForStart(time: number): ActiveEffect.UpdateData {
  return (isFoundry14() ? { start: { time } } : { duration: { startTime: time } }) as ActiveEffect.UpdateData;
}

/** Of the world's time. Null for an effect that has no start, or lasts for rounds or by the calendar. */
export function secondsLeft(effect: ActiveEffect.Implementation): number | null {
  const seconds = secondsOf(effect);
  const began = seconds && startOf(effect);
  return seconds === null || began === null ? null : began + seconds - game.time.worldTime;
}
