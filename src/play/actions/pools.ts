import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import type { CardChange } from "../../rules/cards/changes.ts";
import { followThrough } from "../../rules/cards/play-out.ts";
import { PHYSICAL } from "../../rules/combat/hit.ts";
import type { Pool } from "../../rules/creature/creature.ts";
import type { Change } from "../../rules/history/change.ts";
import { LIMITS } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { actionOn } from "../cards/action-card.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../base/hooks.ts";
import { Line, readOptions, Switch, Whole } from "../commands/options.ts";
import { requireNumber, requirePlayable, requireSaved } from "../base/checks.ts";
import { requireDamageType } from "./damage-types.ts";
import { ownerCommand, simpleAction } from "./simple-action.ts";

const SHIFT_RANGE = { min: -LIMITS.amount.max, max: LIMITS.amount.max };

const DamageOptions = v.object({ type: v.optional(Line), ignoreArmor: Switch, magic: Switch });
const HealOptions = v.object({ free: Switch });

export const DAMAGE = simpleAction(
  { amount: v.optional(v.unknown()), ...DamageOptions.entries },
  ({ actor, participant, consequence }, options) => {
    const amount = requireNumber(options.amount, LIMITS.amount, t("Damage.amount"));
    const type = requireDamageType(options.type ?? PHYSICAL, [actor]);
    const { magic, ignoreArmor } = options;
    consequence.change(participant, { kind: "hit", parts: [{ amount, type, magic, ignoreArmor }] });
    return { action: "damage" };
  },
);

export const HEAL = simpleAction(
  { amount: v.optional(v.unknown()), ...HealOptions.entries },
  ({ participant, consequence }, options) => {
    const amount = requireNumber(options.amount, LIMITS.amount, t("Blow.heal"));
    consequence.demand(participant, { kind: "heal", amount, free: options.free });
    return { action: "heal" };
  },
);

export const SHIFT = simpleAction(
  { key: v.string(), amount: v.optional(v.unknown()) },
  ({ actor, participant, consequence }, { key, amount }) => {
    requirePool(actor, key);
    const step = stepOf(key, requireNumber(amount, SHIFT_RANGE, poolLabel(actor, key)));
    consequence.change(participant, step);
    return { action: `pool.${key}` };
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
    const { participant, consequence } = actionOn(transaction, null, actor);
    consequence.change(participant, isStep ? stepOf(key, amount) : { kind: "set", pool: key, value: amount });
    await transaction.world.play(followThrough(consequence));
    return requireSaved(consequence.made);
  },
);

export async function setPool(subject: Actor.Implementation, key: string, value: number): Promise<CardChange> {
  const actor = requirePlayable(subject);
  requireNumber(value, requirePool(actor, key), poolLabel(actor, key));
  return withHooks("setPool", actor, { key, value }, () =>
    sendPool({ actor: actor.uuid, key, amount: value, isStep: false }),
  );
}

/** A gain or a loss that stops at the pool's ends. Health lost at one stroke can wound, as any damage does. */
export async function shiftPool(subject: Actor.Implementation, key: string, amount: number): Promise<CardChange> {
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
