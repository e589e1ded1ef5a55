import * as v from "valibot";
import { Lifetime } from "../creature/lifetime.ts";
import { isSame, mapValues, negated, sumAmounts } from "../records.ts";
import { removableConditions } from "./apply-change.ts";
import { Change, type ChangeOfKind } from "./change.ts";
import { Circumstances } from "./circumstances.ts";
import { isSameEffect, replaces } from "./given-effects.ts";
import type { Profile } from "./profile.ts";
import { replay, vitalsAfter } from "./replay.ts";
import { Amounts, FRESH_VITALS, Keys, type GivenEffect, type Vitals } from "./vitals.ts";

/** How many changes an actor remembers, and so how far back Undo reaches. The parts of one consequence count as one. */
export const HISTORY_LIMIT = 30;

/** Parts and reads make a history longer than its limit, but never longer than this. */
const MOST_ENTRIES = 4 * HISTORY_LIMIT;

export const HistoryEntry = v.object({
  /** The id of the consequence that it is part of. It is blank if it cannot be undone. */
  id: v.string(),
  /** The id of the card that shows it. */
  card: v.optional(v.string()),
  change: Change,
  circumstances: v.optional(Circumstances),
  /** The signals that an ability was waiting for. An Undo must leave it with the same of them. */
  heard: v.optional(Keys),
  /** How many pieces each stack had whose limited uses it spent or brought back, by the item's id. */
  pieces: v.optional(Amounts),
  /** The lifetimes that users had given to conditions that were switched on, with which an Undo brings those back. */
  switches: v.optional(v.record(v.string(), Lifetime)),
  /** The item of which one or `count` were used up, with its data, since its stack may be gone by the time of an Undo. */
  used: v.optional(
    v.object({
      id: v.string(),
      count: v.optional(v.number()),
      /** How many pieces the stack had. It is absent where the item has no limited uses to share out. */
      of: v.optional(v.number()),
      source: v.optional(v.looseObject({})),
    }),
  ),
});
export type HistoryEntry = v.InferOutput<typeof HistoryEntry>;

/** Oldest first. The first entry says how the creature stood before the others. */
export type History = readonly HistoryEntry[];

/** Adds an entry for any values that were stored directly, as by a macro, so that a replay ends at the present ones. */
export function caughtUp(profile: Profile, stored: History, vitals: Vitals): History {
  const history = stored.map((entry) => withPresentLooks(entry, vitals.effects));
  const replayed = vitalsAfter(profile, history);
  // A condition that House Rules have removed is not seen on the actor, but has not ended.
  const conditions = replayed.conditions.filter((key) => key in profile.ruleset.conditions);
  const change = difference({ ...replayed, conditions }, vitals);
  if (history.length === 0) return [{ id: "", change }];
  if (Object.keys(change).length === 1) return history;
  return [...history, { id: "", change: withForerunners(change, effectsIn(history), replayed, vitals) }];
}

/**
 * A user who ends a dose or a condition by hand would have ended an earlier one in its place. So the entry names those
 * too, and the Undo of the card that replaced or ended them does not bring them back.
 */
function withForerunners(
  change: ChangeOfKind<"written">,
  known: readonly GivenEffect[],
  from: Vitals,
  to: Vitals,
): ChangeOfKind<"written"> {
  const { lost = [], edited = [], remove = [] } = change;
  const earlier = [...new Map(known.map((effect) => [effect.id, effect])).values()].filter(
    ({ id, item }) => !item && ![...from.effects, ...to.effects].some((present) => present.id === id),
  );
  const deleted = from.effects.filter(({ id }) => lost.includes(id));
  const left = removableConditions(to);
  const ended = [...new Set(removableConditions(from))].filter((key) => !left.includes(key));
  const gone = earlier.filter(
    (old) => old.statuses.some((key) => ended.includes(key)) || deleted.some((effect) => replaces(effect, old)),
  );
  const switched = edited.filter(({ id, isOff }) => !isOff !== !from.effects.find((old) => old.id === id)?.isOff);
  // What an anchor keeps up has changed since it was given, so it cannot be written back as it was.
  const followers = earlier.flatMap((old) => {
    const later = !old.bearers && switched.find((effect) => replaces(effect, old));
    return later ? { ...old, isOff: later.isOff } : [];
  });
  return {
    ...change,
    ...(ended.length > 0 && { remove: [...new Set([...remove, ...ended])] }),
    ...(gone.length > 0 && { lost: [...lost, ...gone.map(({ id }) => id)] }),
    ...(followers.length > 0 && { edited: [...edited, ...followers] }),
  };
}

/** Whether a condition has been switched by hand since a card last changed it, and this history does not say so yet. */
export function lacksSwitch(profile: Profile, stored: History, vitals: Vitals, condition: string): boolean {
  const isOn = ({ conditions }: Vitals): boolean => conditions.includes(condition);
  const last = replay(profile, stored).findLast(({ before, after }) => isOn(before) !== isOn(after));
  return last !== undefined && last.entry.id !== "" && isOn(last.after) !== isOn(vitals);
}

/** A name, a picture or a text that was edited by hand is no change, but an Undo must bring the effect back with it. */
function withPresentLooks(entry: HistoryEntry, present: readonly GivenEffect[]): HistoryEntry {
  const lookOf = ({ name, img, data }: GivenEffect): Pick<GivenEffect, "name" | "img" | "data"> => ({
    name,
    img,
    data,
  });
  const editedFrom = (old: GivenEffect): GivenEffect | undefined =>
    present.find((each) => each.id === old.id && !each.item && !isSame(lookOf(each), lookOf(old)));
  if (!effectsIn([entry]).some(editedFrom)) return entry;
  const renewed = (effects: readonly GivenEffect[] = []): GivenEffect[] =>
    effects.map((old) => ({ ...old, ...lookOf(editedFrom(old) ?? old) }));
  const { change } = entry;
  if (change.kind === "give") return { ...entry, change: { ...change, effects: renewed(change.effects) } };
  if (change.kind !== "written") return entry;
  return { ...entry, change: { ...change, gained: renewed(change.gained), edited: renewed(change.edited) } };
}

/** The oldest changes past the limit become part of how the creature stood at the start. */
export function withinLimit(profile: Profile, history: History): History {
  const counted = new Set<unknown>();
  const cut = history.findLastIndex((entry, index) => {
    if (entry.change.kind !== "read") counted.add(entry.id || entry);
    return index === 0 || counted.size > HISTORY_LIMIT || history.length - index > MOST_ENTRIES;
  });
  if (cut < 1) return history;
  const forgotten = history.slice(0, cut + 1);
  const vitals = vitalsAfter(profile, forgotten);
  const start = { id: "", change: { ...difference(FRESH_VITALS, vitals), burned: vitals.burned } };
  // A consequence cannot be undone in part.
  const ids = new Set(forgotten.map(({ id }) => id));
  return [start, ...history.slice(cut + 1).map((entry) => (ids.has(entry.id) ? { ...entry, id: "" } : entry))];
}

/** Every effect that a replay of this history can meet, whichever of its entries are undone. */
export function effectsIn(history: History): GivenEffect[] {
  return history.flatMap(({ change }) => {
    if (change.kind === "give") return change.effects;
    return change.kind === "written" ? [...(change.gained ?? []), ...(change.edited ?? [])] : [];
  });
}

/** For storing: circumstances only where they differ from the last, and an item's data only once. */
export function packHistory(history: History): HistoryEntry[] {
  let last = "";
  return history.map(({ circumstances, used, ...entry }, index) => {
    const text = circumstances ? JSON.stringify(circumstances) : last;
    const isNew = text !== last;
    last = text;
    const isLastUse = used && history.findLastIndex((other) => other.used?.id === used.id) === index;
    return {
      ...entry,
      ...(isNew && { circumstances }),
      ...(used && { used: isLastUse ? used : { ...used, source: undefined } }),
    };
  });
}

export function unpackHistory(stored: History): History {
  let circumstances: Circumstances | undefined;
  return stored.map((entry) => {
    circumstances = entry.circumstances ?? circumstances;
    const used = entry.used && {
      ...entry.used,
      source: stored.findLast((other) => other.used?.id === entry.used?.id)?.used?.source,
    };
    return { ...entry, circumstances, used };
  });
}

function difference(from: Vitals, to: Vitals): ChangeOfKind<"written"> {
  const pools = Object.entries(to.pools).filter(([key, value]) => value !== (from.pools[key] ?? null));
  const values = Object.entries(to.values).filter(([key, value]) => value !== from.values[key]);
  const [items, uses] = [changedAmounts(from.items, to.items), changedAmounts(from.uses, to.uses)];
  const earlier = new Map(from.effects.map((effect) => [effect.id, effect]));
  const lists = {
    add: to.conditions.filter((key) => !from.conditions.includes(key)),
    remove: from.conditions.filter((key) => !to.conditions.includes(key)),
    gained: to.effects.filter(({ id }) => !earlier.has(id)),
    edited: to.effects.filter((effect) => !isSameEffect(earlier.get(effect.id) ?? effect, effect)),
    lost: [...earlier.keys()].filter((id) => !to.effects.some((effect) => effect.id === id)),
  };
  return {
    kind: "written",
    ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)),
    ...(Object.keys(uses).length > 0 && { uses }),
    ...(values.length > 0 && { values: Object.fromEntries(values) }),
    ...(Object.keys(items).length > 0 && { items }),
    ...(pools.length > 0 && { pools: Object.fromEntries(pools) }),
    ...(!isSame(to.actions, from.actions) && { actions: [...to.actions] }),
    ...(to.rested !== from.rested && { rested: to.rested }),
    ...(to.gameSession !== from.gameSession && { gameSession: to.gameSession }),
  };
}

/** The new value of each amount that differs. */
function changedAmounts(from: Vitals["uses"], to: Vitals["uses"]): Vitals["uses"] {
  return mapValues(sumAmounts(to, negated(from)), (_, key) => to[key] ?? 0);
}
