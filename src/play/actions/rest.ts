import * as v from "valibot";
import type { ActionState } from "../../data/card/action-card-data.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { counted, t } from "../../i18n.ts";
import { restChange, type Step } from "../../rules/creature/change.ts";
import { LIMITS } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { refreshesAt } from "../abilities/costs.ts";
import { editCard, requireCard } from "../cards/draft.ts";
import { ownActor } from "../cards/sides.ts";
import { deleteEndedEffects } from "../changes/given-effects.ts";
import type { Transaction } from "../changes/transaction.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../commands/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { idOf, Refusal, requireNumber, requirePlayable } from "../commands/refusal.ts";
import { ownerCommand, simpleAction, type Done } from "./simple-action.ts";

const RestOptions = v.object({ hours: v.optional(v.number(), 1) });

export const REST = simpleAction(
  { kind: v.string(), ...RestOptions.entries },
  (transaction, actor, { kind, hours }) => {
    const { hourly, time } = actor.system.creature.ruleset;
    const isHourly = hourly?.includes(kind);
    const change = restFor(actor, kind, isHourly ? hours : 1);
    requireNumber(hours, LIMITS.hours, t("Rest.hours"));
    return {
      ...restReport(transaction, actor, kind, transaction.of(actor).change(change)),
      ...(isHourly && { note: counted("Rest.lasting", hours) }),
      hours: isHourly ? hours : own(time.rests, kind),
    };
  },
);

export function restFor(actor: PlayableActor, kind: string, hours = 1): Step {
  const { creature } = actor.system;
  const { rests } = creature.ruleset;
  const gains = own(rests, kind);
  if (!gains) throw new Refusal("unknownRest", { key: kind, known: Object.keys(rests).join(", ") });
  return { ...restChange(creature, gains, hours), ...refreshesAt(actor, `rest.${kind}`) };
}

/** What follows every rest: old effects are cleared away, and its card may offer to mend a wound. */
export function restReport(transaction: Transaction, actor: PlayableActor, kind: string, made: Done["change"]): Done {
  const { ruleset, conditions } = actor.system.creature;
  deleteEndedEffects(transaction, actor);
  const wounded = ruleset.harm.wound !== undefined && conditions.has(ruleset.harm.wound);
  return { action: `rest.${kind}`, change: { ...made, ...(wounded && { wounded }) } };
}

export const GAME_SESSION = simpleAction({}, (transaction, actor) => ({
  action: "gameSession",
  change: transaction
    .of(actor)
    .change({ kind: "gameSession", number: actor.system.gameSession + 1, ...refreshesAt(actor, "gameSession") }),
}));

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
  return withHooks("rest", actor, { kind, ...(isHourly && { hours }) }, () => sendRest(actor, { kind, hours }));
}

/** Refills Luck, and ends spending on the actor's earlier cards. */
export async function beginGameSession(subject: Actor.Implementation): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  return withHooks("beginGameSession", actor, {}, () => sendGameSession(actor, {}));
}

/** The wound that a rest's card offers to remove from an actor: one that it had when it rested. */
export function woundOn(
  card: Card<"action">,
  uuid: string,
  user: User.Implementation,
): { actor: PlayableActor; wound: string } | null {
  const { action, changes } = card.system;
  const [first, ...later] = changes.filter((change) => change.actor === uuid);
  const isOffered = first?.kind === "action" && first.wounded && !first.undone && later.length === 0;
  const actor = isOffered ? ownActor(card, uuid, user) : null;
  const { wound, mendedBy } = actor?.system.creature.ruleset.harm ?? {};
  return actor && wound && action === `rest.${mendedBy}` && actor.statuses.has(wound) ? { actor, wound } : null;
}

const sendMend = command(
  "mend",
  v.object({ card: v.string(), actor: v.string() }),
  ({ card: id, actor }, transaction) => {
    const card = requireCard(id, "action");
    const found = woundOn(card, actor, transaction.sender);
    if (!found) throw new Refusal("cardMovedOn");
    const made = transaction.of(found.actor).change({ kind: "shift", remove: [found.wound] });
    return editCard<ActionState>(transaction, card, ({ state }) => state.changes.push({ ...made, kind: "action" }));
  },
);

/** Takes up a rest card's offer to remove an actor's wound. */
export async function mend(message: ChatMessage.Implementation, subject: Actor.Implementation | null): Promise<void> {
  const [card, actor] = [requireCard(message, "action"), requirePlayable(subject)];
  await withHooks("mend", actor, { message: card }, () => sendMend({ card: idOf(card), actor: actor.uuid }));
}
