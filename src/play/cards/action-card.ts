import { audienceFor, type Visibility } from "../../compat/visibility.ts";
import type { ActionState } from "../../data/card/action-card-data.ts";
import type { PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import type { ChangeOf, ChangingCard } from "../../rules/cards/changes.ts";
import { Consequence } from "../../rules/cards/consequence.ts";
import type { Participant } from "../../rules/history/participant.ts";
import { isMaskedFor } from "../base/names.ts";
import type { Transaction } from "../changes/transaction.ts";
import { createCard } from "./messages.ts";

/** A card without dice, before it is known what it will say. */
export function newActionCard(transaction: Transaction): ChangingCard {
  return { id: transaction.newId(), system: { consequences: [], changes: [] } };
}

/** What a card without dice does to one actor. */
export function actionOn(
  transaction: Transaction,
  card: ChangingCard | null,
  actor: PlayableActor,
  member?: ChangeOf<"action">["member"],
): Acting {
  const participant = transaction.world.of(actor);
  const listing = { kind: "action" as const, ...(member && { member }) };
  return {
    transaction,
    actor,
    participant,
    consequence: new Consequence(transaction.world, card, { subject: participant, listing }),
  };
}

export interface Acting {
  readonly transaction: Transaction;
  readonly actor: PlayableActor;
  readonly participant: Participant;
  readonly consequence: Consequence;
}

/** Posts the card of one actor's action. Its lists of changes may go on growing until the commit. */
export function postActionCard(
  transaction: Transaction,
  actor: PlayableActor,
  card: ChangingCard,
  content: Pick<ActionState, "action" | "note" | "ruling">,
  visibility: Visibility,
  rolls: Roll[] = [],
): string {
  const { sender: author } = transaction;
  const { ruleset } = actor.system.creature;
  const fallback = term(ruleset, content.action);
  // A card without dice has nothing to tell but who did what.
  const isSecret = visibility === "public" && isMaskedFor(actor, null, transaction.context.tokens);
  const state = { ...card.system, ...content, ruleset: ruleset.id, unseen: isSecret ? [actor.uuid] : [] };
  // The blind mode hides dice from their thrower. With none, it would only hide what they paid and what the GM rules.
  const isForGms = isSecret || (visibility === "blind" && rolls.length === 0);
  const audience = audienceFor(isForGms ? "gm" : visibility, author);
  return createCard(transaction, { type: "action", state, speaker: actor, author, fallback, audience, rolls }, card.id);
}
