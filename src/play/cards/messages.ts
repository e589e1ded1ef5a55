import type { CardType } from "../../data/models.ts";
import type { Card } from "../../data/types.ts";
import { Refusal } from "../../rules/refusal.ts";
import type { NewCard } from "../changes/planned-world.ts";
import type { Transaction } from "../changes/transaction.ts";

/** Plans a new card without dice, and returns its id. Every card names its audience. */
export function createCard<State extends object>(
  transaction: Transaction,
  card: NewCard<State>,
  id = transaction.newId(),
): string {
  transaction.world.create(id, card);
  return id;
}

/** A message of the given type, or its id. */
export function requireCard<Type extends CardType>(message: unknown, type: Type): Card<Type> {
  const card = typeof message === "string" ? game.messages.get(message) : message;
  if (card instanceof ChatMessage.implementation && card.isType(type)) return card;
  throw new Refusal("noCard");
}
