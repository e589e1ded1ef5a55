import type { Creature } from "../creature/creature.ts";
import { paymentFor, type Payer, type Payment } from "../creature/payment.ts";
import type { Range } from "../limits.ts";
import type { Ruleset } from "../games/ruleset.ts";
import { own } from "../records.ts";
import { numberOrNull } from "../text/formula.ts";
import { MAGIC_POOL, type Ability, type HeldAbility } from "./ability.ts";

export interface Cost {
  readonly pool: string;
  readonly amount: number;
}

export const RECHARGE_DICE = "1d6";

/** How much of its first price the user may choose to pay. */
export function pointsRange({ prices: [first] }: Ability): Range {
  return { min: first?.amount ?? 0, max: Math.max(first?.amount ?? 0, first?.upTo ?? 0) };
}

export function costsOf({ magic }: Ruleset, { prices }: Ability, points: number): Cost[] {
  return prices.flatMap(({ pool: named, amount }, index) => {
    const pool = named === MAGIC_POOL ? magic?.pool : named;
    return pool === undefined ? [] : [{ pool, amount: index === 0 ? points : amount }];
  });
}

/** Null if any of them cannot be paid, on top of what is owed already. */
export function paymentsFor(
  payer: Payer,
  { ability, burns }: HeldAbility,
  costs: readonly Cost[],
  owed: readonly Payment[],
): Payment[] | null {
  const payments: Payment[] = [];
  for (const { pool, amount } of costs) {
    if (amount <= 0) continue;
    const total = [...owed, ...payments].reduce((sum, each) => sum + (each.pool === pool ? each.cost : 0), amount);
    // Where the user chooses how much to pay, a score pays only once the pool is empty.
    const spentBelow = ability.when === "used" ? 1 : total;
    const payment = own(payer.creature.pools, pool) && paymentFor(payer, pool, total, burns, spentBelow);
    if (!payment) return null;
    payments.push({ ...payment, cost: amount });
  }
  return payments;
}

/** Null if there is no limit. A formula that fails leaves no uses. */
export function usesOf(creature: Creature, held: HeldAbility): { left: number; max: number } | null {
  const { ability, item } = held;
  if (!ability.uses) return null;
  const max = Math.max(numberOrNull(ability.uses.max, creature.lookup) ?? 0, 0) * Math.max(item?.quantity ?? 1, 1);
  return { left: Math.max(max - usesSpentOf(held), 0), max };
}

function usesSpentOf(held: HeldAbility): number {
  return (held.item ?? held).usesSpent ?? 0;
}

/** An ability with the uses that a record has for it. It is `held` itself if that has them already. */
export function withUsesSpent(held: HeldAbility, uses: Readonly<Record<string, number>>): HeldAbility {
  if (!held.ability.uses) return held;
  const usesSpent = uses[usesKey(held)] ?? 0;
  if (usesSpentOf(held) === usesSpent) return held;
  return held.item ? { ...held, item: { ...held.item, usesSpent } } : { ...held, usesSpent };
}

/** Names an ability's spent uses in a stored record, whose keys must have no dot. */
export function usesKey({ key }: Pick<HeldAbility, "key">): string {
  return key.replace(".", "-");
}

/** What has just come round: a new round, the end of a combat, a rest such as `rest.long`, or a new game session. */
export type Refresh = "round" | "combat" | "gameSession" | `rest.${string}`;

/** The abilities whose uses all come back now. A rest also brings back what a shorter one, or a round, would. */
export function refreshedBy(ruleset: Ruleset, abilities: readonly HeldAbility[], event: Refresh): HeldAbility[] {
  const spans = ["round", "recharge", "combat", ...Object.keys(ruleset.rests).map((key) => `rest.${key}`)];
  const covered = event === "gameSession" ? [event] : spans.slice(0, spans.indexOf(event) + 1);
  return abilities.filter(({ ability }) => covered.includes(ability.uses?.back ?? ""));
}

/** The abilities that roll to recharge as their owner's turn starts, each with the lowest face that will do. */
export function rechargesDue(abilities: readonly HeldAbility[]): { held: HeldAbility; on: number }[] {
  return abilities.flatMap((held) => {
    const { uses } = held.ability;
    return uses?.back === "recharge" && usesSpentOf(held) > 0 ? [{ held, on: uses.rechargeOn }] : [];
  });
}
