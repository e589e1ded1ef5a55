import { actorAt, actorOnCard } from "../../data/card/card-actors.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { isRollCardType } from "../../rules/cards/handlers/index.ts";
import type { PlainCard, RollCardType } from "../../rules/cards/state.ts";
import { Refusal } from "../../rules/refusal.ts";
import { canSeeResult } from "../base/audience.ts";
import type { Transaction } from "../changes/transaction.ts";

export type RollCard = Card<RollCardType>;

export function isRollCard(message: unknown): message is RollCard {
  return message instanceof ChatMessage.implementation && isRollCardType(String(message.type));
}

/** A card with dice, or its id. */
export function requireRollCard(message: unknown): RollCard {
  const card = typeof message === "string" ? game.messages.get(message) : message;
  if (isRollCard(card)) return card;
  throw new Refusal("noCard");
}

/** A message as the rules read it. Each type's data model has the fields of that type's state. */
export function plainCard<Type extends RollCardType>(message: Card<Type>): PlainCard<Type> {
  const { id, type, system } = message as RollCard;
  return { id, type, system } as unknown as PlainCard<Type>;
}

/** The same, with a state that a plan may change. */
export function editedCard<Type extends RollCardType>({ world }: Transaction, message: Card<Type>): PlainCard<Type> {
  return { ...plainCard(message), system: world.stateOf(message as RollCard) };
}

/** The side's actor, if the card may speak for it and the user may act for it. */
export function ownActor(
  card: ChatMessage.Implementation,
  uuid: string | undefined,
  user: User.Implementation,
): PlayableActor | null {
  const actor = actorOnCard(card, uuid);
  if (!actor?.isPlayable() || !actor.testUserPermission(user, "OWNER")) return null;
  return canSeeResult(card, user) && (user.isGM || !card.blind) ? actor : null;
}

/** Whether a card names no actor that its author does not own. Only such a card may be given a GM's rights. */
export function claimsOnlyItsOwn(card: RollCard): boolean {
  const { sides, taken } = card.system;
  const named = [
    ...sides.map(({ actor }) => actor),
    ...taken.flatMap(({ reaction }) => [reaction?.actor, reaction?.target]),
  ];
  return named.every((uuid) => !actorAt(uuid) || actorOnCard(card, uuid));
}
