import * as v from "valibot";
import { safeCreature } from "../house-rules/fallback.ts";
import { mapValues } from "../records.ts";
import { Amounts, applyChange, Change, negated, obstacleTo, sumAmounts, type Vitals } from "./change.ts";
import { Creature } from "./creature.ts";

/** How many changes an actor remembers, and so how far back Undo reaches. */
export const HISTORY_LIMIT = 30;

/** All else that bore on a creature when a change was made, so that a replay meets the maxima of that moment. */
const Circumstances = v.object({
  scores: Amounts,
  /** What had been burned from those scores. An Undo can give some of it back. */
  burned: v.optional(Amounts),
  /** Maxima and stats, before conditions and load. */
  numbers: Amounts,
  /** The statuses that other effects gave. */
  statuses: v.array(v.string()),
  immunities: v.optional(v.array(v.string())),
  bulk: v.number(),
  armorKind: v.nullable(v.string()),
});
export type Circumstances = v.InferOutput<typeof Circumstances>;

export const HistoryEntry = v.object({
  /** The card that shows the change has the same id for it, and so have all changes of one hit. Blank if it cannot be undone. */
  id: v.string(),
  change: Change,
  circumstances: v.optional(Circumstances),
  /** The item of which one or `count` were used up, with its data, since its stack may be gone by the time of an Undo. */
  used: v.optional(v.object({ id: v.string(), count: v.optional(v.number()), source: v.optional(v.looseObject({})) })),
});
export type HistoryEntry = v.InferOutput<typeof HistoryEntry>;

/** Oldest first. The first entry says how the creature stood before the others. */
export type History = readonly HistoryEntry[];

const BLANK: Vitals = { pools: {}, conditions: [], rested: false, gameSession: 0 };

export function circumstancesOf(creature: Creature, statuses: string[], burned?: Vitals["burned"]): Circumstances {
  const { scores, bulk, armorKind, immunities = [] } = creature.state;
  return {
    scores: { ...scores },
    numbers: baseNumbers(creature),
    statuses,
    bulk,
    armorKind,
    burned,
    ...(immunities.length > 0 && { immunities: [...immunities] }),
  };
}

/** Where a history leads. A change that the rules would now refuse is passed over, as it would have been in play. */
export function replay(now: Creature, history: History): Vitals {
  const present = baseNumbers(now);
  return history.reduce((vitals, { change, circumstances: then }) => {
    const creature = !then
      ? now
      : new Creature(now.ruleset, {
          ...then,
          pools: vitals.pools,
          adjust: {},
          overrides: { ...present, ...numbersFor(now, then, vitals) },
          statuses: [...then.statuses, ...vitals.conditions],
        });
    return obstacleTo(creature, vitals, change) ? vitals : applyChange(creature, vitals, change).vitals;
  }, BLANK);
}

/** Adds an entry for any values that were stored directly, as by a macro, so that a replay ends at the present ones. */
export function caughtUp(now: Creature, history: History, vitals: Vitals): History {
  const replayed = replay(now, history);
  // A condition that House Rules have removed is not seen on the actor, but has not ended.
  const conditions = replayed.conditions.filter((key) => key in now.ruleset.conditions);
  const change = difference({ ...replayed, conditions }, vitals);
  if (history.length === 0) return [{ id: "", change }];
  return Object.keys(change).length > 1 ? withEntry(now, history, { id: "", change }) : history;
}

/** Past the limit, the oldest change becomes part of how the creature stood at the start. */
export function withEntry(now: Creature, history: History, entry: HistoryEntry): History {
  if (history.length <= HISTORY_LIMIT) return [...history, entry];
  const vitals = replay(now, history.slice(0, 2));
  const start = { id: "", change: { ...difference(BLANK, vitals), burned: vitals.burned } };
  // A hit cannot be undone in part.
  const rest = history.slice(2).map((each) => (each.id === history[1]?.id ? { ...each, id: "" } : each));
  return [start, ...rest, entry];
}

/** For storing: circumstances only where they differ from the last, and an item's data only once. */
export function packHistory(history: History): HistoryEntry[] {
  let last = "";
  return history.map(({ circumstances, used, ...entry }, index) => {
    const text = circumstances ? JSON.stringify(circumstances) : last;
    const isNew = text !== last;
    last = text;
    const isLastUse = history.findLastIndex((other) => other.used?.id === used?.id) === index;
    return {
      ...entry,
      ...(isNew && { circumstances }),
      ...(used && { used: isLastUse ? used : { id: used.id, ...(used.count && { count: used.count }) } }),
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

/** The numbers of that moment, raised by whatever a burned score that has since been given back would have added. */
function numbersFor(now: Creature, then: Circumstances, { burned }: Vitals): Circumstances["numbers"] {
  const regained = sumAmounts(then.burned, negated(burned));
  if (Object.keys(regained).length === 0) return then.numbers;
  const numbersAt = (scores: Circumstances["scores"]): Circumstances["numbers"] =>
    baseNumbers(safeCreature(now.ruleset, { ...now.state, scores }, () => undefined));
  const [was, is] = [
    numbersAt(then.scores),
    numbersAt(mapValues(then.scores, (score, key) => score + (regained[key] ?? 0))),
  ];
  return mapValues(then.numbers, (value, key) => value + (is[key] ?? 0) - (was[key] ?? 0));
}

function baseNumbers(creature: Creature): Circumstances["numbers"] {
  const { pools, stats } = creature.ruleset;
  return mapValues({ ...pools, ...stats }, (_, key) => creature.baseNumber(key));
}

function difference(from: Vitals, to: Vitals): Change & { kind: "written" } {
  const pools = Object.entries(to.pools).filter(([key, value]) => value !== (from.pools[key] ?? null));
  const add = to.conditions.filter((key) => !from.conditions.includes(key));
  const remove = from.conditions.filter((key) => !to.conditions.includes(key));
  const hasOtherUses = Object.keys(sumAmounts(to.uses, negated(from.uses))).length > 0;
  return {
    kind: "written",
    ...(hasOtherUses && { uses: to.uses ?? {} }),
    ...(pools.length > 0 && { pools: Object.fromEntries(pools) }),
    ...(add.length > 0 && { add }),
    ...(remove.length > 0 && { remove }),
    ...(to.rested !== from.rested && { rested: to.rested }),
    ...(to.gameSession !== from.gameSession && { gameSession: to.gameSession }),
  };
}
