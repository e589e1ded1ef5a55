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

/** Leaves rounds as the only unit, or no duration at all. */
export function updateForRounds(rounds: number | null): ActiveEffect.UpdateData {
  const duration = isFoundry14()
    ? { value: rounds, units: "rounds", expiry: null, expired: false }
    : { rounds, seconds: null, turns: null };
  return { duration } as ActiveEffect.UpdateData;
}
