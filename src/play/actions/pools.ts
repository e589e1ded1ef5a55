import * as v from "valibot";
import type { ActorChange } from "../../data/card/card-actors.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { harmFrom, healing, type Blow } from "../../rules/combat/damage.ts";
import type { Alteration } from "../../rules/creature/alteration.ts";
import type { Pool } from "../../rules/creature/creature.ts";
import { LIMITS } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { postAction } from "../cards/post.ts";
import { withHooks } from "../commands/hooks.ts";
import { ownerIntent } from "../commands/owner-intent.ts";
import { Refusal, requireNumber, requirePlayable } from "../commands/refusal.ts";
import { testConcentration } from "./test/concentration.ts";
import { readOptions } from "./test/plan-test.ts";

const Whole = v.pipe(v.number(), v.safeInteger());
const SHIFT_RANGE = { min: -LIMITS.amount.max, max: LIMITS.amount.max };

const Switch = v.optional(v.boolean());
const DamageOptions = v.object({ ignoreArmor: Switch, magic: Switch });
const HealOptions = v.object({ free: Switch });

const askSet = ownerIntent("setPool", { key: v.string(), value: Whole }, (actor, { key, value }) => {
  const pool = poolOf(actor, key);
  return value >= pool.max ? { fill: [key] } : { shift: { [key]: value - pool.value } };
});

const askShift = ownerIntent(
  "shiftPool",
  { key: v.string(), amount: Whole },
  ({ system }, { key, amount }) =>
    key === "health" && amount < 0
      ? harmFrom(system.creature, null, { amount: -amount }).alteration
      : { shift: { [key]: amount } },
  testConcentration,
);

const askDamage = ownerIntent(
  "damage",
  { amount: v.pipe(Whole, v.minValue(0)), ...DamageOptions.entries },
  ({ system }, blow) => harmFrom(system.creature, system.armor?.protection ?? null, blow).alteration,
  testConcentration,
);

const askHeal = ownerIntent("heal", { amount: v.pipe(Whole, v.minValue(0)), ...HealOptions.entries }, healingOf);

/** What healing does to an actor, or a refusal if it cannot pay for it. */
export function healingOf({ name, system: { creature } }: PlayableActor, cure: Blow): Alteration {
  const alteration = healing(creature, cure);
  if (alteration) return alteration;
  throw new Refusal("noRecovery", {
    name,
    pool: term(creature.ruleset, `pool.${creature.ruleset.harm.healing?.pool}`),
  });
}

export async function setPool(subject: Actor.Implementation, key: string, value: number): Promise<ActorChange> {
  const actor = requirePlayable(subject);
  requireNumber(value, poolOf(actor, key), poolLabel(actor, key));
  return withHooks("setPool", actor, { key, value }, () => askSet(actor, { key, value }));
}

/** A gain or a loss that stops at the pool's ends. Health lost at one stroke can wound, as any damage does. */
export async function shiftPool(subject: Actor.Implementation, key: string, amount: number): Promise<ActorChange> {
  const actor = requirePlayable(subject);
  poolOf(actor, key);
  requireNumber(amount, SHIFT_RANGE, poolLabel(actor, key));
  return withHooks("shiftPool", actor, { key, amount }, () => askShift(actor, { key, amount }));
}

export async function damage(
  subject: Actor.Implementation,
  amount: number,
  options: v.InferInput<typeof DamageOptions> = {},
): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  const blow = {
    amount: requireNumber(amount, LIMITS.amount, t("Damage.amount")),
    ...readOptions(DamageOptions, options),
  };
  return withHooks("damage", actor, { ...blow }, async () => postAction(actor, "damage", await askDamage(actor, blow)));
}

export async function heal(
  subject: Actor.Implementation,
  amount: number,
  options: v.InferInput<typeof HealOptions> = {},
): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  const cure = { amount: requireNumber(amount, LIMITS.amount, t("Blow.heal")), ...readOptions(HealOptions, options) };
  return withHooks("heal", actor, { ...cure }, async () => postAction(actor, "heal", await askHeal(actor, cure)));
}

function poolOf({ system: { creature } }: PlayableActor, key: string): Pool {
  const pool = own(creature.pools, key);
  if (!pool) throw new Refusal("unknownPool", { key, known: Object.keys(creature.pools).join(", ") });
  return pool;
}

function poolLabel({ system }: PlayableActor, key: string): string {
  return term(system.creature.ruleset, `pool.${key}`);
}
