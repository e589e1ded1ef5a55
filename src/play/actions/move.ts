import * as v from "valibot";
import type { Card, PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { own } from "../../rules/records.ts";
import { publicName } from "../cards/names.ts";
import { actionsThisRound, countAction } from "../combat/round-counters.ts";
import { withHooks } from "../commands/hooks.ts";
import { Refusal, requirePlayable } from "../commands/refusal.ts";
import { ownerCommand, simpleAction } from "./simple-action.ts";

const sendMove = ownerCommand(
  "move",
  simpleAction({ key: v.string() }, (transaction, actor, { key }) => {
    const { ruleset } = actor.system.creature;
    const action = `move.${key}`;
    const { repeats, distance } = moveOf(actor, key);
    const earlier = actionsThisRound(actor).find(
      (taken) => taken.startsWith("move.") && (taken !== action || !repeats),
    );
    if (earlier) throw new Refusal("moved", { name: publicName(actor), move: term(ruleset, earlier) });
    const made = transaction.of(actor).change({ kind: "pay", needsAwake: true });
    countAction(transaction, actor, made.id, action, distance);
    return { action, change: { ...made, distance } };
  }),
);

/** Takes a movement action. The token is the user's to move, all at once or around other actions. */
export async function move(subject: Actor.Implementation, key: string): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  return withHooks("move", actor, { key, distance: moveOf(actor, key).distance }, () => sendMove(actor, { key }));
}

function moveOf({ system: { creature } }: PlayableActor, key: string): { repeats: boolean; distance: number } {
  const { moves = {} } = creature.ruleset;
  const rule = own(moves, key);
  if (!rule) throw new Refusal("unknownMove", { key, known: Object.keys(moves).join(", ") });
  return { repeats: rule.repeats ?? false, distance: Math.max(creature.evaluate(rule.formula), 0) };
}
