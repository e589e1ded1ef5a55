import * as v from "valibot";
import type { Card } from "../../data/types.ts";
import { counted, t } from "../../i18n.ts";
import { takeRest } from "../../rules/actions/rest.ts";
import { refreshesAt } from "../../rules/cards/costs.ts";
import type { Participant } from "../../rules/history/participant.ts";
import { LIMITS } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { actionOn } from "../cards/action-card.ts";
import { afterOwnHits } from "../cards/landing-ahead.ts";
import { requireCard } from "../cards/messages.ts";
import { woundOn } from "../cards/rest-offer.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../base/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { idOf, requireNumber, requirePlayable } from "../base/checks.ts";
import { ownerCommand, simpleAction, type Done } from "./simple-action.ts";

const RestOptions = v.object({ hours: v.optional(v.number(), 1) });

export const REST = simpleAction(
  { kind: v.string(), ...RestOptions.entries },
  ({ participant, consequence }, { kind, hours: asked }) => {
    const hours = takeRest(consequence, participant, kind, requireNumber(asked, LIMITS.hours, t("Rest.hours")));
    const note = participant.ruleset.hourly?.includes(kind) && { note: counted("Rest.lasting", hours) };
    return { ...restReport(participant, kind), ...note, hours };
  },
);

/** The card of a rest may offer to mend a wound. */
export function restReport({ ruleset, creature }: Participant, kind: string): Done {
  const wounded = ruleset.harm.wound !== undefined && creature.conditions.has(ruleset.harm.wound);
  return { action: `rest.${kind}`, details: wounded ? { wounded } : {} };
}

export const GAME_SESSION = simpleAction({}, ({ participant, consequence }) => {
  const number = participant.vitals.gameSession + 1;
  consequence.change(participant, { kind: "gameSession", number, ...refreshesAt(participant, "gameSession") });
  return { action: "gameSession" };
});

const sendRest = ownerCommand("rest", REST);
const sendGameSession = ownerCommand("gameSession", GAME_SESSION);

/** `hours` counts for a rest that the game takes by the hour. */
export async function rest(
  subject: Actor.Implementation,
  kind: string,
  options: { hours?: number } = {},
): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  const { hours } = readOptions(RestOptions, options);
  const isHourly = actor.system.creature.ruleset.hourly?.includes(kind);
  return withHooks("rest", actor, { kind, ...(isHourly && { hours }) }, () =>
    afterOwnHits([actor.uuid], () => sendRest(actor, { kind, hours })),
  );
}

/** Refills Luck, and ends spending on the actor's earlier cards. */
export async function beginGameSession(subject: Actor.Implementation): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  return withHooks("beginGameSession", actor, {}, () => sendGameSession(actor, {}));
}

const sendMend = command(
  "mend",
  v.object({ card: v.string(), actor: v.string() }),
  ({ card: id, actor }, transaction) => {
    const card = requireCard(id, "action");
    const found = woundOn(card, actor, transaction.sender);
    if (!found) throw new Refusal("cardMovedOn");
    const { participant, consequence } = actionOn(
      transaction,
      { id, system: transaction.world.stateOf(card) },
      found.actor,
    );
    consequence.change(participant, { kind: "shift", remove: [found.wound] });
  },
);

/** Takes up a rest card's offer to remove an actor's wound. */
export async function mend(message: ChatMessage.Implementation, subject: Actor.Implementation | null): Promise<void> {
  const [card, actor] = [requireCard(message, "action"), requirePlayable(subject)];
  await withHooks("mend", actor, { message: card }, () => sendMend({ card: idOf(card), actor: actor.uuid }));
}
