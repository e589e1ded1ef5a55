import { automaticConcentration, downConditions, isDown } from "../combat/damage.ts";
import { resolveHit, type Guard, type Hit, type HitResult } from "../combat/hit.ts";
import type { Creature } from "../creature/creature.ts";
import { movePools, poolsRefilledBy, restMoves, type PoolMoves } from "../creature/pools.ts";
import { protectionOf } from "../creature/protection.ts";
import type { HarmRule, Ruleset } from "../games/ruleset.ts";
import { negated, sumAmounts } from "../records.ts";
import { NO_RESULT, type Change, type ChangeOfKind, type ChangeResult, type SingleChange } from "./change.ts";
import { shiftValues, soakedOf, valuesAfter } from "./condition-values.ts";
import { effectsAfter, isEndedBy, isWardedOff, withoutEnded, writtenEffects } from "./given-effects.ts";
import type { GivenEffect, RoundAction, Vitals } from "./vitals.ts";
import { itemsAfter } from "./item-states.ts";

export type ChangeObstacle =
  | { readonly reason: "dead" | "down" | "noHealing" }
  | { readonly reason: "noRecovery" | "nothingToRegain"; readonly pool: string }
  | { readonly reason: "cannotPay"; readonly pool: string; readonly cost: number }
  | { readonly reason: "notAfflicted"; readonly condition: string };

export interface Changed {
  readonly vitals: Vitals;
  readonly result: ChangeResult;
}

/** What a change asks of one creature's pools and conditions. */
interface Moves extends PoolMoves, Pick<ChangeResult, "heavy" | "steps"> {
  readonly add?: readonly string[] | undefined;
  readonly remove?: readonly string[] | undefined;
  readonly values?: Vitals["values"] | undefined;
}

const NONE: readonly string[] = [];

/** Why the rules do not allow a change now, if they do not. */
export function obstacleToChange(creature: Creature, vitals: Vitals, change: Change): ChangeObstacle | null {
  const { ruleset, pools, conditions } = creature;
  if ((change.kind === "heal" || change.kind === "rest") && conditions.has("dead")) return { reason: "dead" };
  if (change.kind === "heal") {
    if (creature.cannot("heal")) return { reason: "noHealing" };
    const price = healingPrice(creature, change);
    return price && (pools[price.pool]?.value ?? 0) < price.cost ? { reason: "noRecovery", pool: price.pool } : null;
  }
  if (change.kind !== "pay") return null;
  const { cost = {}, restores = {}, removes, needsAwake } = change;
  const tires = ruleset.fatigue && ruleset.fatigue.pool in cost;
  if ((needsAwake || tires) && isDown(creature)) return { reason: "down" };
  for (const pool in restores) if (pools[pool]?.value === pools[pool]?.max) return { reason: "nothingToRegain", pool };
  if (removes && !removableConditions(vitals).includes(removes)) return { reason: "notAfflicted", condition: removes };
  for (const [pool, amount] of Object.entries(cost)) {
    const { value = 0, min = 0 } = pools[pool] ?? {};
    if (value - amount < min) return { reason: "cannotPay", pool, cost: amount };
  }
  return null;
}

/** The one function that changes a creature's vitals, both in play and when Undo replays a history. */
export function applyChange(creature: Creature, before: Vitals, change: Change): Changed {
  if (change.kind === "read") return { vitals: before, result: NO_RESULT };
  if (change.kind === "written") return { vitals: withWritten(before, change), result: NO_RESULT };
  if (change.kind === "series") return applySeries(creature, before, change.steps);
  const asked = movesOf(creature, change);
  const shifted = asked.values && shiftValues(creature, before, asked.values);
  const moves = shifted
    ? { ...asked, add: [...(asked.add ?? []), ...shifted.add], remove: [...(asked.remove ?? []), ...shifted.remove] }
    : asked;
  const { stored, moved } = movePools(creature, before.pools, moves);
  const { conditions, lost, isLeftDown } = conditionsAfter(creature, before, change, moves, moved);
  const burn = change.kind === "pay" ? change.burn : undefined;
  const after: Vitals = {
    pools: stored,
    conditions,
    values: valuesAfter(creature, conditions, before.values, shifted?.values),
    effects: effectsAfter(creature, shifted?.effects ?? before.effects, change, lost, isLeftDown),
    uses: usesAfter(before, change),
    items: change.kind === "shift" ? itemsAfter(before.items, change.items) : before.items,
    burned: burn ? sumAmounts(before.burned, burn) : before.burned,
    actions: change.kind === "pay" && change.counts ? withAction(before.actions, change.counts) : before.actions,
    rested: before.rested || (change.kind === "rest" && creature.ruleset.advancement?.improvements !== undefined),
    gameSession: change.kind === "gameSession" ? change.number : before.gameSession,
  };
  const vitals = withoutEnded(after, NONE);
  const result: ChangeResult = {
    pools: moved,
    scores: burn ? negated(burn) : {},
    ...conditionsBetween(before, vitals),
  };
  if (shifted && Object.keys(shifted.moved).length > 0) result.values = shifted.moved;
  if (change.kind === "rest" || (change.kind === "shift" && (change.ends ?? change.dispels))) {
    const isEnded = (effect: GivenEffect): boolean =>
      change.kind === "rest" ? !vitals.effects.includes(effect) : isEndedBy(change, effect);
    const ended = before.effects.filter((effect) => isEnded(effect) && effect.statuses.length === 0);
    if (ended.length > 0) result.ended = ended.map(({ name }) => name);
  }
  if (change.kind === "shift" && change.told) result.told = [change.told];
  if (moves.heavy) result.heavy = true;
  if (moves.steps) result.steps = moves.steps;
  const immune = moves.add?.filter((key) => change.kind === "shift" && creature.isImmuneTo(key));
  if (immune?.length) result.immune = immune;
  return {
    vitals,
    result: change.kind === "give" ? { ...result, ...resultOfGiving(creature, change.effects) } : result,
  };
}

/** What a card says of the effects that ran out during its own time. `before` and `after` differ by all that had ended. */
export function resultOfOutlasting(before: Vitals, after: Vitals, outlasted: readonly string[] = NONE): ChangeResult {
  if (outlasted.length === 0) return NO_RESULT;
  const over = before.effects.filter(({ id, isOff }) => !isOff && outlasted.includes(id));
  const ended = [...new Set(over.flatMap(({ name, statuses }) => (statuses.length > 0 ? [] : name)))];
  const removed = conditionsBetween(before, after).removed.filter((key) =>
    over.some(({ statuses }) => statuses.includes(key)),
  );
  return { ...NO_RESULT, removed, ...(ended.length > 0 && { ended }) };
}

export function withWritten(before: Vitals, change: ChangeOfKind<"written">): Vitals {
  const { pools, add = [], remove = [] } = change;
  const values = Object.entries({ ...before.values, ...change.values }).filter(([key]) => !remove.includes(key));
  return {
    pools: { ...before.pools, ...pools },
    conditions: [...new Set([...before.conditions.filter((key) => !remove.includes(key)), ...add])],
    values: Object.fromEntries(values),
    effects: writtenEffects(before.effects, change),
    uses: change.uses ? sumAmounts({ ...before.uses, ...change.uses }) : before.uses,
    items: change.items ? sumAmounts({ ...before.items, ...change.items }) : before.items,
    burned: change.burned ?? before.burned,
    actions: change.actions ?? before.actions,
    rested: change.rested ?? before.rested,
    gameSession: change.gameSession ?? before.gameSession,
  };
}

/** The conditions that a change can end: those that are switched on, and those that an ability gave. */
export function removableConditions({ conditions, effects }: Vitals): readonly string[] {
  return effects.length === 0 ? conditions : [...conditions, ...effects.flatMap(({ statuses }) => statuses)];
}

/** The conditions that end when their bearer leaves a combat, or rests. */
export function combatConditions({ conditions }: Ruleset): string[] {
  return Object.keys(conditions).filter((key) => conditions[key]?.endsWithCombat);
}

function applySeries(creature: Creature, before: Vitals, changes: readonly SingleChange[]): Changed {
  let vitals = before;
  const moved: ChangeResult["pools"][] = [];
  for (const change of changes) {
    const now = creature.withPools(vitals.pools);
    if (obstacleToChange(now, vitals, change)) continue;
    const next = applyChange(now, vitals, change);
    vitals = next.vitals;
    moved.push(next.result.pools);
  }
  return { vitals, result: { pools: sumAmounts(...moved), scores: {}, ...conditionsBetween(before, vitals) } };
}

/** A condition that came with an effect is named by that effect, so only its end is counted here. */
function conditionsBetween(before: Vitals, after: Vitals): Pick<ChangeResult, "added" | "removed"> {
  if (before.conditions === after.conditions && before.effects === after.effects) return { added: [], removed: [] };
  const left = removableConditions(after);
  return {
    added: after.conditions.filter((key) => !before.conditions.includes(key)),
    removed: [...new Set(removableConditions(before).filter((key) => !left.includes(key)))],
  };
}

function resultOfGiving(creature: Creature, offered: readonly GivenEffect[]): Partial<ChangeResult> {
  const immune = offered.flatMap((effect) => (isWardedOff(creature, effect) ? effect.statuses : []));
  const given = offered.filter((effect) => !isWardedOff(creature, effect));
  const effects = [...new Set(given.flatMap(({ name, item, value }) => (item || value ? [] : name)))];
  const values = sumAmounts(...given.map(({ statuses: [key], value }) => (key && value ? { [key]: value } : {})));
  return {
    ...(Object.keys(values).length > 0 && { values }),
    ...(effects.length > 0 && { effects }),
    ...(immune.length > 0 && { immune }),
    ...(given.some(({ item }) => item) && { lit: true }),
  };
}

function movesOf(creature: Creature, change: SingleChange): Moves {
  const { ruleset, pools } = creature;
  switch (change.kind) {
    case "hit": {
      const { taken, steps, soaked } = hitOn(creature, change);
      const wounding = change.parts.reduce((sum, part) => sum + (part.wounding ?? 0), 0);
      return { ...damageMoves(creature, taken, change.grazes, wounding), steps, values: soaked && negated(soaked) };
    }
    case "damage":
      return damageMoves(creature, change.amount, change.grazes);
    case "heal": {
      const price = healingPrice(creature, change);
      return { shift: { health: change.amount, ...(price && { [price.pool]: 0 - price.cost }) } };
    }
    case "rest":
      return { ...restMoves(creature, change.gains), remove: combatConditions(ruleset) };
    case "round":
    case "gameSession":
      return { fill: poolsRefilledBy(ruleset, change.kind) };
    case "set": {
      const { value = 0, max = 0 } = pools[change.pool] ?? {};
      return change.value >= max ? { fill: [change.pool] } : { shift: { [change.pool]: change.value - value } };
    }
    case "pay": {
      const { cost, shift, restores, removes } = change;
      return {
        shift: (cost ?? restores) ? sumAmounts(negated(cost), shift, restores) : shift,
        remove: removes ? [removes] : NONE,
      };
    }
    case "shift":
      return { shift: change.pools, add: change.add, remove: change.remove, values: change.values };
    default:
      return {};
  }
}

/** What a hit comes to for a creature, or for nobody in particular. */
export function hitOn(
  creature: Creature | undefined,
  hit: Hit & { readonly guards?: readonly Guard[] | undefined },
): HitResult & { readonly soaked?: Vitals["values"] } {
  const { armor = 0, wards = false, guards = [] } = creature ? protectionOf(creature) : {};
  const result = resolveHit(hit, {
    armor,
    wards,
    stopsMagic: creature?.ruleset.armorStopsMagic,
    guards: hit.guards?.length ? [...guards, ...hit.guards] : guards,
  });
  const soaked = creature ? soakedOf(creature, result.taken) : {};
  const change = Object.values(soaked).reduce((sum, points) => sum - points, 0);
  if (change === 0) return result;
  return {
    ...result,
    taken: result.taken + change,
    steps: [...result.steps, { step: "soaked", change, labels: [] }],
    soaked,
  };
}

function damageMoves(
  { ruleset, pools, stats, conditions }: Creature,
  amount: number,
  grazes = false,
  wounding = 0,
): Moves {
  const { wound, overflow } = ruleset.harm;
  const beyond = grazes ? 0 : Math.max(amount - (pools.health?.value ?? 0), 0);
  // In a game with no Wound Threshold, any blow but a graze tries Concentration.
  const concentration = automaticConcentration(ruleset);
  const isTried = concentration && conditions.has(concentration.condition) && !grazes;
  const threshold = stats.woundThreshold === undefined ? undefined : Math.max(stats.woundThreshold - wounding, 0);
  const heavy = amount > (threshold ?? (isTried ? 0 : Infinity));
  const shift = { health: 0 - amount, ...(overflow && { [overflow.pool]: beyond }) };
  return { shift, add: heavy && wound ? [wound] : NONE, heavy };
}

function usesAfter({ uses }: Vitals, change: SingleChange): Vitals["uses"] {
  if (change.kind === "pay" && change.spends) return sumAmounts(uses, ...change.spends.map((key) => ({ [key]: 1 })));
  const back = "refreshes" in change && change.refreshes;
  return back ? Object.fromEntries(Object.entries(uses).filter(([key]) => !back.includes(key))) : uses;
}

/** The last round's actions are kept for a GM who steps back to it. */
function withAction(actions: Vitals["actions"], action: RoundAction): Vitals["actions"] {
  return [
    ...actions.filter(({ combat, round }) => combat === action.combat && Math.abs(round - action.round) <= 1),
    action,
  ];
}

/** The conditions that are switched on after a change, and those that it ends, whatever gave them. */
function conditionsAfter(
  creature: Creature,
  before: Vitals,
  change: SingleChange,
  moves: Moves,
  moved: ChangeResult["pools"],
): { conditions: readonly string[]; lost: readonly string[]; isLeftDown: boolean } {
  const { ruleset, pools } = creature;
  const add = moves.add?.filter((key) => !creature.isImmuneTo(key)) ?? [];
  const lost = [...(moves.remove ?? NONE)];
  const { down, dying, overflow, saves } = ruleset.harm;
  const health = (pools.health?.value ?? 0) + (moved.health ?? 0);
  const recovers = Boolean(moved.health) && pools.health?.value === 0;
  if (down && moved.health && health === 0 && !creature.isImmuneTo(down)) add.push(down);
  if (down && recovers) lost.push(down);
  if (dying) {
    // A blow to one who was stabilised moves no Health, and still starts it again.
    const isStruckDown = (moves.shift?.health ?? 0) < 0 && health === 0;
    const isDead = add.includes("dead") || before.conditions.includes("dead");
    if (isStruckDown && !isDead) add.push("dying");
    if (recovers || isDead) lost.push("dying");
  }
  if (saves && (moved.health || (overflow && moved[overflow.pool]))) {
    for (const { condition, spares, when } of Object.values(saves)) {
      if (spares) lost.push(spares);
      if (when === "turn" && recovers && condition !== "dead") lost.push(condition);
    }
  }
  const has = (key: string): boolean =>
    add.includes(key) ||
    (!lost.includes(key) && removableConditions(before).includes(key)) ||
    (change.kind === "give" &&
      change.effects.some(({ statuses }) => statuses.includes(key)) &&
      !creature.isImmuneTo(key));
  const isLeftDown = downConditions(ruleset).some(has);
  // Nobody concentrates while down.
  const concentration = automaticConcentration(ruleset)?.condition;
  const loses = isLeftDown ? concentration : undefined;
  if (loses) lost.push(loses);
  const isSame =
    add.every((key) => before.conditions.includes(key)) && !before.conditions.some((key) => lost.includes(key));
  if (isSame) return { conditions: before.conditions, lost, isLeftDown };
  const kept = before.conditions.filter((key) => !lost.includes(key));
  return { conditions: [...new Set([...kept, ...add.filter((key) => key !== loses)])], lost, isLeftDown };
}

/** One who is unhurt pays nothing. */
function healingPrice({ ruleset, pools }: Creature, { amount, free }: ChangeOfKind<"heal">): HarmRule["healing"] {
  return free || amount === 0 || pools.health?.value === pools.health?.max ? undefined : ruleset.harm.healing;
}
