import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import type { ActorChange } from "../../data/card/card-changes.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { PHYSICAL } from "../../rules/combat/hit.ts";
import type { Change } from "../../rules/creature/change.ts";
import type { Pool } from "../../rules/creature/creature.ts";
import { LIMITS } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { deliver } from "../abilities/impact.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../commands/hooks.ts";
import { Line, readOptions, Switch, Whole } from "../commands/options.ts";
import { Refusal, requireNumber, requirePlayable } from "../commands/refusal.ts";
import { requireDamageType } from "./damage-types.ts";
import { ownerCommand, simpleAction } from "./simple-action.ts";
import { testConcentration } from "./test/concentration.ts";

const SHIFT_RANGE = { min: -LIMITS.amount.max, max: LIMITS.amount.max };

const DamageOptions = v.object({ type: v.optional(Line), ignoreArmor: Switch, magic: Switch });
const HealOptions = v.object({ free: Switch });

export const DAMAGE = simpleAction(
  { amount: v.optional(v.unknown()), ...DamageOptions.entries },
  (transaction, actor, options) => {
    const amount = requireNumber(options.amount, LIMITS.amount, t("Damage.amount"));
    const type = requireDamageType(options.type ?? PHYSICAL, [actor]);
    return {
      action: "damage",
      change: deliver(transaction, actor, { parts: [{ ...options, amount, type, label: "" }] }),
    };
  },
);

export const HEAL = simpleAction(
  { amount: v.optional(v.unknown()), ...HealOptions.entries },
  (transaction, actor, options) => {
    const amount = requireNumber(options.amount, LIMITS.amount, t("Blow.heal"));
    return { action: "heal", change: transaction.of(actor).change({ kind: "heal", amount, free: options.free }) };
  },
);

export const SHIFT = simpleAction(
  { key: v.string(), amount: v.optional(v.unknown()) },
  (transaction, actor, { key, amount }) => {
    requirePool(actor, key);
    const step = stepOf(key, requireNumber(amount, SHIFT_RANGE, poolLabel(actor, key)));
    return { action: `pool.${key}`, change: transaction.of(actor).change(step) };
  },
);

const sendDamage = ownerCommand("damage", DAMAGE);
const sendHeal = ownerCommand("heal", HEAL);

const sendPool = command(
  "changePool",
  v.object({ actor: v.string(), key: v.string(), amount: Whole, isStep: v.boolean() }),
  async ({ actor: uuid, key, amount, isStep }, transaction) => {
    const actor = requirePlayable(actorAt(uuid), transaction.sender);
    requirePool(actor, key);
    const made = transaction.of(actor).change(isStep ? stepOf(key, amount) : { kind: "set", pool: key, value: amount });
    await testConcentration(transaction, actor, made);
    return made;
  },
);

export async function setPool(subject: Actor.Implementation, key: string, value: number): Promise<ActorChange> {
  const actor = requirePlayable(subject);
  requireNumber(value, requirePool(actor, key), poolLabel(actor, key));
  return withHooks("setPool", actor, { key, value }, () =>
    sendPool({ actor: actor.uuid, key, amount: value, isStep: false }),
  );
}

/** A gain or a loss that stops at the pool's ends. Health lost at one stroke can wound, as any damage does. */
export async function shiftPool(subject: Actor.Implementation, key: string, amount: number): Promise<ActorChange> {
  const actor = requirePlayable(subject);
  requirePool(actor, key);
  requireNumber(amount, SHIFT_RANGE, poolLabel(actor, key));
  return withHooks("shiftPool", actor, { key, amount }, () =>
    sendPool({ actor: actor.uuid, key, amount, isStep: true }),
  );
}

export async function damage(
  subject: Actor.Implementation,
  amount: number,
  options: v.InferInput<typeof DamageOptions> = {},
): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  const blow = { amount, ...readOptions(DamageOptions, options) };
  return withHooks("damage", actor, { ...blow }, () => sendDamage(actor, blow));
}

export async function heal(
  subject: Actor.Implementation,
  amount: number,
  options: v.InferInput<typeof HealOptions> = {},
): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  const cure = { amount, ...readOptions(HealOptions, options) };
  return withHooks("heal", actor, { ...cure }, () => sendHeal(actor, cure));
}

function stepOf(key: string, amount: number): Change {
  return key === "health" && amount < 0
    ? { kind: "damage", amount: -amount }
    : { kind: "shift", pools: { [key]: amount } };
}

function requirePool({ system: { creature } }: PlayableActor, key: string): Pool {
  const pool = own(creature.pools, key);
  if (!pool) throw new Refusal("unknownPool", { key, known: Object.keys(creature.pools).join(", ") });
  return pool;
}

function poolLabel({ system }: PlayableActor, key: string): string {
  return term(system.creature.ruleset, `pool.${key}`);
}
