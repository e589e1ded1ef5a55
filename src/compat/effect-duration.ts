import { isFoundry14 } from "./generation.ts";

/** Foundry 13 has a field for each unit; 14 has one value and its units, and still reads 13's shape from macros. */
interface StoredDuration {
  rounds?: number | null | undefined;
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
