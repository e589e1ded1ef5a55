import * as v from "valibot";
import { automaticConcentration, downConditions, isDown } from "../combat/damage.ts";
import type { HarmRule, PoolRule, Ruleset } from "../games/ruleset.ts";
import { clamp } from "../limits.ts";
import { mapValues, own } from "../records.ts";
import { Creature, type Pool } from "./creature.ts";

export const Amounts = v.record(v.string(), v.number());
const Keys = v.array(v.string());

/** The part of a creature that play changes, and that Undo restores. */
const Vitals = v.object({
  /** As stored: null is full. */
  pools: v.record(v.string(), v.nullable(v.number())),
  /** The conditions that are switched on, as opposed to those that follow from state or come with another effect. */
  conditions: Keys,
  rested: v.boolean(),
  gameSession: v.number(),
  /** What its history has burned from each score, in all. */
  burned: v.optional(Amounts),
  /** The uses of its abilities that are spent, by `usesKey`. */
  uses: v.optional(Amounts),
});
export type Vitals = v.InferOutput<typeof Vitals>;

/** The abilities whose uses all come back. */
const refreshes = v.optional(Keys);

const Step = v.variant("kind", [
  /** After armor. A graze takes nothing beyond the last of Health. */
  v.object({ kind: v.literal("damage"), amount: v.number(), grazes: v.optional(v.boolean()) }),
  v.object({ kind: v.literal("heal"), amount: v.number(), free: v.optional(v.boolean()) }),
  v.object({ kind: v.literal("rest"), gains: Amounts, refreshes }),
  v.object({ kind: v.literal("round"), refreshes }),
  v.object({ kind: v.literal("gameSession"), number: v.number(), refreshes }),
  /** A correction, which does not wound. */
  v.object({ kind: v.literal("set"), pool: v.string(), value: v.number() }),
  /** Gains and losses that stop at a pool's ends, and conditions that come and go. It is never refused. */
  v.object({
    kind: v.literal("shift"),
    pools: v.optional(Amounts),
    add: v.optional(Keys),
    remove: v.optional(Keys),
    refreshes,
  }),
  /** Refused unless the pools can bear `cost`, and there is something to restore or remove. `burn` lowers scores. */
  v.object({
    kind: v.literal("pay"),
    cost: v.optional(Amounts),
    burn: v.optional(Amounts),
    shift: v.optional(Amounts),
    restores: v.optional(Amounts),
    removes: v.optional(v.string()),
    needsAwake: v.optional(v.boolean()),
    /** The abilities of which a use is spent. */
    spends: v.optional(Keys),
  }),
  /** Values that were stored directly, as by a macro or the token HUD's condition icons. No rule follows from them. */
  v.object({
    kind: v.literal("written"),
    ...v.partial(v.omit(Vitals, ["conditions"])).entries,
    add: v.optional(Keys),
    remove: v.optional(Keys),
  }),
]);
export type Step = v.InferOutput<typeof Step>;

/** What is asked of a creature: 10 damage, though it may have only 3 Health to lose. */
export const Change = v.variant("kind", [
  ...Step.options,
  /** Many steps that take one place in a history. One that the rules refuse is passed over. */
  v.object({ kind: v.literal("series"), steps: v.array(Step) }),
]);
export type Change = v.InferOutput<typeof Change>;

/** What really happened. */
export const ChangeResult = v.object({
  pools: Amounts,
  scores: Amounts,
  added: Keys,
  removed: Keys,
  /** Damage above the Wound Threshold. */
  heavy: v.optional(v.boolean()),
});
export type ChangeResult = v.InferOutput<typeof ChangeResult>;

export type ChangeObstacle =
  | { readonly reason: "dead" | "down" }
  | { readonly reason: "noRecovery" | "nothingToRegain"; readonly pool: string }
  | { readonly reason: "cannotPay"; readonly pool: string; readonly cost: number }
  | { readonly reason: "notAfflicted"; readonly condition: string };

/** What a change comes to for one creature. */
interface Steps {
  readonly shift?: Readonly<Record<string, number>> | undefined;
  /** Pools to make full, so that they follow their maximum again. */
  readonly fill?: readonly string[];
  readonly add?: readonly string[] | undefined;
  readonly remove?: readonly string[] | undefined;
  readonly heavy?: boolean;
}

/** Why the rules do not allow a change now, if they do not. */
export function obstacleTo(creature: Creature, vitals: Vitals, change: Change): ChangeObstacle | null {
  const { ruleset, pools, conditions } = creature;
  if ((change.kind === "heal" || change.kind === "rest") && conditions.has("dead")) return { reason: "dead" };
  if (change.kind === "heal") {
    const price = healingPrice(creature, change);
    return price && (pools[price.pool]?.value ?? 0) < price.cost ? { reason: "noRecovery", pool: price.pool } : null;
  }
  if (change.kind !== "pay") return null;

  const { cost = {}, restores = {}, removes, needsAwake } = change;
  const tires = ruleset.fatigue && ruleset.fatigue.pool in cost;
  if ((needsAwake || tires) && isDown(creature)) return { reason: "down" };
  for (const pool of Object.keys(restores)) {
    if (pools[pool]?.value === pools[pool]?.max) return { reason: "nothingToRegain", pool };
  }
  if (removes && !vitals.conditions.includes(removes)) return { reason: "notAfflicted", condition: removes };
  for (const [pool, amount] of Object.entries(cost)) {
    const { value = 0, min = 0 } = pools[pool] ?? {};
    if (value - amount < min) return { reason: "cannotPay", pool, cost: amount };
  }
  return null;
}

/** The one function that changes pools and conditions, both in play and when Undo replays a history. */
export function applyChange(
  creature: Creature,
  before: Vitals,
  change: Change,
): { vitals: Vitals; result: ChangeResult } {
  if (change.kind === "series") return applySeries(creature, before, change.steps);
  const asked = stepsOf(creature, change);
  const steps =
    change.kind === "written" ? asked : { ...asked, add: asked.add?.filter((key) => !creature.isImmuneTo(key)) };
  const { stored, pools } = movePools(creature, steps);
  const written = change.kind === "written" ? change : undefined;
  const after = conditionsAfter(creature, before, steps, pools, stored);
  const conditions = written ? after : withoutLostConcentration(creature.ruleset, after);
  const burn = (change.kind === "pay" && change.burn) || {};
  const isRest = change.kind === "rest" && creature.ruleset.advancement?.improvements !== undefined;
  return {
    vitals: {
      pools: { ...before.pools, ...stored, ...written?.pools },
      conditions,
      rested: written?.rested ?? (before.rested || isRest),
      gameSession: written?.gameSession ?? (change.kind === "gameSession" ? change.number : before.gameSession),
      burned: written?.burned ?? sumAmounts(before.burned, burn),
      uses: written?.uses ?? usesAfter(before, change),
    },
    result: {
      pools,
      scores: negated(burn),
      ...conditionsBetween(before, { conditions }),
      ...(steps.heavy && { heavy: true }),
    },
  };
}

/** Two results as one. */
export function combined(first: ChangeResult, second: ChangeResult): ChangeResult {
  return {
    pools: sumAmounts(first.pools, second.pools),
    scores: sumAmounts(first.scores, second.scores),
    added: [...first.added, ...second.added],
    removed: [...first.removed, ...second.removed],
    ...((first.heavy ?? second.heavy) && { heavy: true }),
  };
}

export function restChange(
  creature: Creature,
  gains: Readonly<Record<string, string>>,
  hours = 1,
): Change & { kind: "rest" } {
  return { kind: "rest", gains: mapValues(gains, (text) => Math.max(creature.evaluate(text), 0) * hours) };
}

export function poolsRefilledBy({ pools }: Ruleset, moment: PoolRule["refills"]): string[] {
  return Object.keys(pools).filter((key) => pools[key]?.refills === moment);
}

/** A full pool is stored as null, which is what keeps it full when its maximum moves. */
export function storedValue({ min, max, counter }: Pool, value: number): number | null {
  if (counter) return clamp(value, min, max);
  return value >= max ? null : Math.max(value, min);
}

/** The same creature with other values in its pools. */
export function withPools({ ruleset, state }: Creature, { pools }: Vitals): Creature {
  return new Creature(ruleset, { ...state, pools });
}

function applySeries(creature: Creature, before: Vitals, steps: readonly Step[]): ReturnType<typeof applyChange> {
  let vitals = before;
  const moved: ChangeResult["pools"][] = [];
  for (const step of steps) {
    const now = withPools(creature, vitals);
    if (obstacleTo(now, vitals, step)) continue;
    const next = applyChange(now, vitals, step);
    vitals = next.vitals;
    moved.push(next.result.pools);
  }
  return { vitals, result: { pools: sumAmounts(...moved), scores: {}, ...conditionsBetween(before, vitals) } };
}

function conditionsBetween(before: Vitals, after: Pick<Vitals, "conditions">): Pick<ChangeResult, "added" | "removed"> {
  return {
    added: after.conditions.filter((key) => !before.conditions.includes(key)),
    removed: before.conditions.filter((key) => !after.conditions.includes(key)),
  };
}

function stepsOf(creature: Creature, change: Step): Steps {
  const { ruleset, pools } = creature;
  switch (change.kind) {
    case "damage": {
      const { wound, overflow } = ruleset.harm;
      const beyond = change.grazes ? 0 : Math.max(change.amount - (pools.health?.value ?? 0), 0);
      const heavy = change.amount > (creature.stats.woundThreshold ?? Infinity);
      const shift = { health: 0 - change.amount, ...(overflow && { [overflow.pool]: beyond }) };
      return { shift, add: heavy && wound ? [wound] : [], heavy };
    }
    case "heal": {
      const price = healingPrice(creature, change);
      return { shift: { health: change.amount, ...(price && { [price.pool]: 0 - price.cost }) } };
    }
    case "rest": {
      // A rest lowers a counter. A pool that it fills is full, also if an effect lowers the maximum for now.
      const shift = mapValues(change.gains, (amount, key) => (pools[key]?.counter ? 0 - amount : amount));
      const filled = Object.entries(unladenPools(creature)).filter(
        ([key, { value, max }]) => (shift[key] ?? 0) > 0 && value + (shift[key] ?? 0) >= max,
      );
      return { shift, fill: filled.map(([key]) => key) };
    }
    case "round":
    case "gameSession":
      return { fill: poolsRefilledBy(ruleset, change.kind) };
    case "set": {
      const { value = 0, max = 0 } = pools[change.pool] ?? {};
      return change.value >= max ? { fill: [change.pool] } : { shift: { [change.pool]: change.value - value } };
    }
    case "pay": {
      const shift = sumAmounts(negated(change.cost), change.shift, change.restores);
      return { shift, remove: change.removes ? [change.removes] : [] };
    }
    case "shift":
      return { shift: change.pools, add: change.add, remove: change.remove };
    case "written":
      return { add: change.add, remove: change.remove };
  }
}

function usesAfter({ uses = {} }: Vitals, change: Change): Vitals["uses"] {
  if (change.kind === "pay") return sumAmounts(uses, ...(change.spends ?? []).map((key) => ({ [key]: 1 })));
  const back = ("refreshes" in change && change.refreshes) || [];
  return Object.fromEntries(Object.entries(uses).filter(([key]) => !back.includes(key)));
}

/** The values to store where they differ, and how far each pool moved. */
function movePools(
  creature: Creature,
  { shift = {}, fill = [] }: Steps,
): { stored: Vitals["pools"]; pools: ChangeResult["pools"] } {
  const stored: Vitals["pools"] = {};
  const pools: ChangeResult["pools"] = {};
  const unladen = unladenPools(creature);
  for (const [key, pool] of Object.entries(creature.pools)) {
    const held = creature.state.pools[key] ?? null;
    const step = own(shift, key) ?? 0;
    const isFilled = fill.includes(key);
    if (held !== null && step > 0 && !isFilled && !pool.counter && held + step < (unladen[key]?.max ?? 0)) {
      stored[key] = held + step;
      pools[key] = step;
      continue;
    }
    const value = isFilled ? pool.max : clamp(pool.value + step, pool.min, pool.max);
    if (value !== pool.value) pools[key] = value - pool.value;
    if (value !== pool.value || (isFilled && held !== null)) stored[key] = storedValue(pool, value);
  }
  return { stored, pools };
}

/** Those that were asked for, and those that come and go with Health. */
function conditionsAfter(
  creature: Creature,
  before: Vitals,
  steps: Steps,
  moved: ChangeResult["pools"],
  stored: Vitals["pools"],
): string[] {
  const { ruleset, pools } = creature;
  const [add, remove] = [new Set(steps.add), new Set(steps.remove)];
  const { down, dying, overflow, saves = {} } = ruleset.harm;
  const recovers = Boolean(moved.health) && pools.health?.value === 0;
  if (down && moved.health && stored.health === 0 && !creature.isImmuneTo(down)) add.add(down);
  if (down && recovers) remove.add(down);
  if (dying) {
    // A blow to one who was stabilised moves no Health, and still starts it again.
    const isStruckDown = (steps.shift?.health ?? 0) < 0 && (pools.health?.value ?? 0) + (moved.health ?? 0) === 0;
    const isDead = add.has("dead") || before.conditions.includes("dead");
    if (isStruckDown && !isDead) add.add("dying");
    if (recovers || isDead) remove.add("dying");
  }
  for (const { condition, spares, when } of Object.values(saves)) {
    if (spares && (moved.health || (overflow && moved[overflow.pool]))) remove.add(spares);
    if (when === "turn" && recovers && condition !== "dead") remove.add(condition);
  }
  return [...new Set([...before.conditions.filter((key) => !remove.has(key)), ...add])];
}

/** Nobody concentrates while down. */
function withoutLostConcentration(ruleset: Ruleset, conditions: string[]): string[] {
  const rule = automaticConcentration(ruleset);
  const isOut = downConditions(ruleset).some((key) => conditions.includes(key));
  return isOut ? conditions.filter((key) => key !== rule?.condition) : conditions;
}

/** One who is unhurt pays nothing. */
function healingPrice({ ruleset, pools }: Creature, { amount, free }: Change & { kind: "heal" }): HarmRule["healing"] {
  return free || amount === 0 || pools.health?.value === pools.health?.max ? undefined : ruleset.harm.healing;
}

/** The pools as they would be with no load. One that a load has lowered is not full until it reaches this maximum. */
function unladenPools(creature: Creature): Creature["pools"] {
  if (creature.loadLevel === 0) return creature.pools;
  return new Creature(creature.ruleset, { ...creature.state, bulk: 0 }).pools;
}

/** The sum for each key, where it is not 0. */
export function sumAmounts(...all: (Readonly<Record<string, number>> | undefined)[]): Record<string, number> {
  const sums: Record<string, number> = {};
  for (const [key, amount] of all.flatMap((each) => Object.entries(each ?? {}))) sums[key] = (sums[key] ?? 0) + amount;
  return Object.fromEntries(Object.entries(sums).filter(([, sum]) => sum !== 0));
}

export function negated(amounts: Readonly<Record<string, number>> = {}): Record<string, number> {
  return mapValues(amounts, (amount) => 0 - amount);
}
