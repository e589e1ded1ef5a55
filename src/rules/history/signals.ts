import type { Creature } from "../creature/creature.ts";
import type { Change } from "./change.ts";

/** What a change does to a creature that can set an ability off: `hurt`, `down`, or `gained.<condition>`. */
export function signalsOf(change: Change, before: Creature, after: Creature): string[] {
  const [was, is] = [before.pools.health?.value ?? 0, after.pools.health?.value ?? 0];
  const signals = [...after.conditions].flatMap((key) => (before.conditions.has(key) ? [] : `gained.${key}`));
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
