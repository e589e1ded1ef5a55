import { applyChange, obstacleTo, withPools, type Step, type Vitals } from "./creature/change.ts";
import type { Creature } from "./creature/creature.ts";
import type { TimeRule } from "./games/ruleset.ts";
import type { Range } from "./limits.ts";
import { DAY, HOUR } from "./time.ts";

export interface Route {
  readonly days: number;
  /** In each day. */
  readonly marches: number;
  /** What each March costs. */
  readonly pool: string;
  readonly points: number;
  readonly night: Step;
}

export interface Travel {
  readonly steps: Step[];
  /** How many Marches they made in all. */
  readonly marches: number;
  /** The day on which they could go no further, if there was one. */
  readonly stopped: number | null;
  /** The value of the pool at its lowest, and after the last night. */
  readonly lowest: number;
  readonly last: number;
}

/** As many as leave time for the night's rest. */
export function marchesADay({ march, rests }: TimeRule): Range {
  const fitting = march ? Math.floor((DAY / HOUR - (rests[march.night] ?? 0)) / march.hours) : 1;
  return { min: 1, max: Math.max(fitting, 1) };
}

/** One traveller's journey. Whoever cannot pay for a March stays where they are, and rests there each night. */
export function travel(creature: Creature, start: Vitals, { days, marches, pool, points, night }: Route): Travel {
  const march: Step = { kind: "pay", cost: { [pool]: points } };
  const steps: Step[] = [];
  let [now, vitals] = [creature, start];
  const value = (): number => now.pools[pool]?.value ?? 0;
  let lowest = value();
  let stopped: number | null = null;
  const take = (step: Step): void => {
    steps.push(step);
    vitals = applyChange(now, vitals, step).vitals;
    now = withPools(creature, vitals);
    lowest = Math.min(lowest, value());
  };
  for (let day = 1; day <= days; day++) {
    for (let made = 0; made < marches && stopped === null; made++) {
      if (obstacleTo(now, vitals, march)) stopped = day;
      else take(march);
    }
    take(night);
  }
  return { steps, marches: steps.length - days, stopped, lowest, last: value() };
}
