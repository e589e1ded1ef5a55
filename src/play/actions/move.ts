import * as v from "valibot";
import type { Card, PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { actionsThisRound, counting, throwUnlessOverridden } from "../../rules/cards/costs.ts";
import { prohibitionOfMove } from "../../rules/cards/prohibitions.ts";
import { own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { publicName } from "../base/names.ts";
import { withHooks } from "../base/hooks.ts";
import { requirePlayable } from "../base/checks.ts";
import { readOptions, Switch } from "../commands/options.ts";
import { ownerCommand, simpleAction } from "./simple-action.ts";

const Options = v.object({ anyway: Switch });

const sendMove = ownerCommand(
  "move",
  simpleAction({ key: v.string(), ...Options.entries }, ({ actor, participant, consequence }, { key, anyway }) => {
    const action = `move.${key}`;
    const { repeats, distance } = moveOf(actor, key);
    const earlier = actionsThisRound(participant).find(
      (taken) => taken.action.startsWith("move.") && (taken.action !== action || !repeats),
    );
    if (earlier)
      throw new Refusal("moved", { name: publicName(actor), move: term(participant.ruleset, earlier.action) });
    throwUnlessOverridden(prohibitionOfMove(consequence.world, participant), anyway);
    consequence.demand(participant, { kind: "pay", needsAwake: true, ...counting(participant, action, distance) });
    return { action, details: { distance } };
  }),
);

/** Takes a movement action. The token is the user's to move, all at once or around other actions. */
export async function move(
  subject: Actor.Implementation,
  key: string,
  options: v.InferInput<typeof Options> = {},
): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  const { anyway } = readOptions(Options, options);
  return withHooks("move", actor, { key, distance: moveOf(actor, key).distance }, () =>
    sendMove(actor, { key, anyway }),
  );
}

function moveOf({ system: { creature } }: PlayableActor, key: string): { repeats: boolean; distance: number } {
  const { moves = {} } = creature.ruleset;
  const rule = own(moves, key);
  if (!rule) throw new Refusal("unknownMove", { key, known: Object.keys(moves).join(", ") });
  return { repeats: rule.repeats ?? false, distance: Math.max(creature.evaluate(rule.formula), 0) };
}
