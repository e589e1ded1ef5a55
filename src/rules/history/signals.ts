import type { Creature } from "../creature/creature.ts";
import type { Change } from "./change.ts";

/** What a change does to a creature that can set an ability off: `hurt`, `down`, or `gained.<condition>`. */
export function signalsOf(change: Change, before: Creature, after: Creature): string[] {
  const [was, is] = [before.pools.health?.value ?? 0, after.pools.health?.value ?? 0];
  // One blow that takes all its Health leaves a creature no moment in which it is only Bloodied.
  const isPassedBy = (key: string): boolean => is <= 0 && after.ruleset.conditions[key]?.healthShare !== undefined;
  const signals = [...after.conditions].flatMap((key) =>
    before.conditions.has(key) || isPassedBy(key) ? [] : `gained.${key}`,
  );
  if (is < was && (change.kind === "hit" || change.kind === "damage")) signals.push("hurt");
  if (was > 0 && is <= 0) signals.push("down");
  return signals;
}

/** Those that some ability waits for. `gained` by itself stands for any condition. */
export function heardOf(signals: readonly string[], heard: readonly string[]): string[] {
  return signals.filter(
    (signal) => heard.includes(signal) || (signal.startsWith("gained.") && heard.includes("gained")),
  );
}
