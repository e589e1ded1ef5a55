import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import type { PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import type { CardChange } from "../../rules/cards/changes.ts";
import { isSwitchable } from "../../rules/cards/lasting.ts";
import { followThrough } from "../../rules/cards/play-out.ts";
import { mostOf } from "../../rules/creature/creature.ts";
import { Refusal } from "../../rules/refusal.ts";
import { requireNumber, requirePlayable, requireSaved } from "../base/checks.ts";
import { withHooks } from "../base/hooks.ts";
import { actionOn } from "../cards/action-card.ts";
import { command } from "../commands/command.ts";
import { Whole } from "../commands/options.ts";

const sendValue = command(
  "setCondition",
  v.object({ actor: v.string(), key: v.string(), amount: Whole, isStep: v.boolean() }),
  async ({ actor: uuid, key, amount, isStep }, transaction) => {
    const actor = requirePlayable(actorAt(uuid), transaction.sender);
    requireValue(actor, key, isStep ? Math.abs(amount) : amount);
    const { participant, consequence } = actionOn(transaction, null, actor);
    // A value that is set is ended and given anew, so that an Undo of an earlier card leaves the value as it was typed.
    // One that an effect gave is only moved, since it would otherwise lose its time limit.
    if (!isStep && !participant.vitals.effects.some(({ statuses }) => statuses.includes(key)))
      consequence.change(participant, { kind: "shift", remove: [key] });
    const step = isStep ? amount : amount - participant.creature.conditionValue(key);
    consequence.change(participant, { kind: "shift", values: { [key]: step } });
    await transaction.world.play(followThrough(consequence));
    return requireSaved(consequence.made);
  },
);

const sendRecord = command("recordSwitches", v.string(), (uuid, transaction) => {
  const { participant } = actionOn(transaction, null, requirePlayable(actorAt(uuid), transaction.sender));
  participant.rewrite(participant.history);
});

/** Stores in an actor's history what has been switched by hand since its last change. */
export function recordSwitches(actor: PlayableActor): Promise<void> {
  return sendRecord(actor.uuid);
}

/** Sets the value of a condition. 0 ends it. */
export async function setCondition(subject: Actor.Implementation, key: string, value: number): Promise<CardChange> {
  const actor = requirePlayable(subject);
  requireValue(actor, key, value);
  return withHooks("setCondition", actor, { key, value }, () =>
    sendValue({ actor: actor.uuid, key, amount: value, isStep: false }),
  );
}

/** Adds to the value of a condition as it is when the change arrives. It stops at 0 and at the most that there can be. */
export async function shiftCondition(subject: Actor.Implementation, key: string, amount: number): Promise<CardChange> {
  const actor = requirePlayable(subject);
  requireValue(actor, key, Math.abs(amount));
  return withHooks("shiftCondition", actor, { key, amount }, () =>
    sendValue({ actor: actor.uuid, key, amount, isStep: true }),
  );
}

function requireValue({ name, system }: PlayableActor, key: string, value: number): void {
  const { ruleset } = system.creature;
  if (!isSwitchable(ruleset, key)) throw new Refusal("group.noCondition", { name, key });
  requireNumber(value, { min: 0, max: mostOf(ruleset, key) }, term(ruleset, `condition.${key}`));
}
