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
  v.object({ actor: v.string(), key: v.string(), value: Whole }),
  async ({ actor: uuid, key, value }, transaction) => {
    const actor = requirePlayable(actorAt(uuid), transaction.sender);
    requireValue(actor, key, value);
    const { participant, consequence } = actionOn(transaction, null, actor);
    // It is ended and given anew, so that an Undo of an earlier card leaves the value as it was typed.
    // One that an effect gave is only moved, since it would otherwise lose its time limit.
    if (!participant.vitals.effects.some(({ statuses }) => statuses.includes(key)))
      consequence.change(participant, { kind: "shift", remove: [key] });
    const step = value - participant.creature.conditionValue(key);
    consequence.change(participant, { kind: "shift", values: { [key]: step } });
    await transaction.world.play(followThrough(consequence));
    return requireSaved(consequence.made);
  },
);

/** Sets the value of a condition. 0 ends it. */
export async function setCondition(subject: Actor.Implementation, key: string, value: number): Promise<CardChange> {
  const actor = requirePlayable(subject);
  requireValue(actor, key, value);
  return withHooks("setCondition", actor, { key, value }, () => sendValue({ actor: actor.uuid, key, value }));
}

function requireValue({ name, system }: PlayableActor, key: string, value: number): void {
  const { ruleset } = system.creature;
  if (!isSwitchable(ruleset, key)) throw new Refusal("group.noCondition", { name, key });
  requireNumber(value, { min: 0, max: mostOf(ruleset, key) }, term(ruleset, `condition.${key}`));
}
