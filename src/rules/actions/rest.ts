import type { Consequence } from "../cards/consequence.ts";
import { refreshesAt } from "../cards/costs.ts";
import { refusalFor } from "../cards/world.ts";
import type { Ruleset, TimeRule } from "../games/ruleset.ts";
import { isEmptyResult, restChange, type ChangeOfKind, type SingleChange } from "../history/change.ts";
import type { Participant } from "../history/participant.ts";
import { readsOfFormulas } from "../history/reads.ts";
import type { Range } from "../limits.ts";
import { own } from "../records.ts";
import { Refusal } from "../refusal.ts";
import { DAY, HOUR } from "../time.ts";

export function restFor(participant: Participant, kind: string, hours = 1): ChangeOfKind<"rest"> {
  const { rests } = participant.ruleset;
  const gains = own(rests, kind);
  if (!gains) throw new Refusal("unknownRest", { key: kind, known: Object.keys(rests).join(", ") });
  return { ...restChange(participant.creature, gains, hours), ...refreshesAt(participant, `rest.${kind}`) };
}

/** What a rest regains is worked out at its end, when shorter effects are over. It returns how many hours it takes. */
export function takeRest(consequence: Consequence, participant: Participant, kind: string, asked: number): number {
  const { hourly, time, rests } = participant.ruleset;
  const times = hourly?.includes(kind) ? asked : 1;
  const hours = hourly?.includes(kind) ? asked : (own(time.rests, kind) ?? 0);
  const obstacle = participant.obstacleTo(restFor(participant, kind));
  if (obstacle) throw refusalFor(consequence.world, participant, obstacle);
  const [start, seconds] = [participant.now, Math.round(hours * HOUR)];
  participant.moveTo({ ...start, time: start.time + seconds });
  consequence.read(participant, readsOfFormulas(Object.values(own(rests, kind) ?? {})));
  consequence.change(participant, restFor(participant, kind, times));
  participant.moveTo(start);
  noteRest(consequence, participant, kind);
  return hours;
}

/** Abilities answer a rest once the card that reports it has been posted. */
function noteRest({ events }: Consequence, subject: Participant, rest: string): void {
  events.push({ when: "rested", subject, context: { rest }, seenBy: null });
}

export interface Route {
  readonly days: number;
  /** In each day. */
  readonly marches: number;
  /** What each March costs. */
  readonly pool: string;
  readonly points: number;
}

/** A part of a journey during which no effect ends, with the world time at the end of its first step. */
interface Leg {
  readonly time: number;
  readonly steps: SingleChange[];
}

export interface Travel {
  readonly legs: Leg[];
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

/** How a journey would go for one traveller. Whoever cannot pay for a March stays where they are, and rests there each night. */
export function travel(
  participant: Participant,
  { hours, night }: { hours: number; night: string },
  route: Route,
): Travel {
  const { days, pool, points } = route;
  const traveller = participant.copy();
  const march: SingleChange = { kind: "pay", cost: { [pool]: points } };
  const legs: Leg[] = [];
  const value = (): number => traveller.creature.pools[pool]?.value ?? 0;
  let [lowest, marches, effects] = [value(), 0, ""];
  let stopped: number | null = null;
  const arrive = (seconds: number): void =>
    traveller.moveTo({ ...participant.now, time: participant.now.time + seconds });
  const take = (step: SingleChange): void => {
    const inForce = (traveller.creature.state.effects ?? []).map(({ id }) => id).join();
    if (legs.length === 0 || inForce !== effects) legs.push({ time: traveller.now.time, steps: [] });
    effects = inForce;
    legs.at(-1)?.steps.push(step);
    traveller.change(step, { id: "" });
    lowest = Math.min(lowest, value());
  };
  for (let day = 1; day <= days; day++) {
    for (let made = 1; made <= route.marches && stopped === null; made++) {
      arrive((day - 1) * DAY + made * hours * HOUR);
      if (traveller.obstacleTo(march)) stopped = day;
      else {
        take(march);
        marches++;
      }
    }
    arrive(day * DAY);
    take(restFor(traveller, night));
  }
  return { legs, marches, stopped, lowest, last: value() };
}

/** Past this many nights a stay stores no more rests that regain nothing, which keeps a history small. */
const NIGHTS_STORED = 30;
const HOURS_ASLEEP = 8;

/** The rest that ends a day: that of a journey, or else the game's last and longest. A game may have none. */
export function nightOf({ time, rests }: Ruleset): string | undefined {
  return time.march?.night ?? Object.keys(rests).at(-1);
}

/** The nights of a stay in one place. Each is worked out at its end, when shorter effects are over. */
export function stay(participant: Participant, night: string, days: number): Pick<Travel, "legs"> {
  const guest = participant.copy();
  const hours = participant.ruleset.hourly?.includes(night) ? HOURS_ASLEEP : 1;
  const legs: Leg[] = [];
  let effects = "";
  const effectsOn = (day: number): string => {
    guest.moveTo({ ...participant.now, time: participant.now.time + day * DAY });
    return (guest.creature.state.effects ?? []).map(({ id }) => id).join();
  };
  for (let day = 1; day <= days; day++) {
    const inForce = effectsOn(day);
    if (legs.length === 0 || inForce !== effects) legs.push({ time: guest.now.time, steps: [] });
    effects = inForce;
    const step = restFor(guest, night, hours);
    legs.at(-1)?.steps.push(step);
    if (!isEmptyResult(guest.change(step, { id: "" })) || day < NIGHTS_STORED) continue;
    if (effectsOn(days) === effects) day = Math.max(day, days - 1);
    // Rests may do some good again once an effect has run out.
    else while (effectsOn(day + 1) === effects) day++;
  }
  return { legs };
}

/** Makes a journey. All its days are one consequence, so Undo takes back the whole of it or none. */
export function takeJourney(
  consequence: Consequence,
  participant: Participant,
  night: string,
  { legs }: Pick<Travel, "legs">,
): void {
  const start = participant.now;
  for (const { time, steps } of legs) {
    participant.moveTo({ ...start, time });
    consequence.read(participant, readsOfFormulas(Object.values(participant.ruleset.rests[night] ?? {})));
    consequence.change(participant, { kind: "series", steps });
  }
  participant.moveTo(start);
  noteRest(consequence, participant, night);
}
