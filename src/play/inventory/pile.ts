import { SYSTEM_ID } from "../../settings.ts";
import type { Transaction } from "../changes/transaction.ts";
import { isMerchant } from "./holders.ts";

export function mayBeLooted({ isCompanion, hasPlayerOwner }: Actor.Implementation): boolean {
  return !isCompanion && !hasPlayerOwner;
}

/** Whether it was made from the defeated, and is not a chest of the GM's own. */
export function isPile(actor: Actor.Implementation): boolean {
  return actor.isLoot() && !isMerchant(actor) && foundry.utils.getProperty(actor, `flags.${SYSTEM_ID}.pile`) === true;
}

export function planRemovalOfPile(transaction: Transaction, pile: Actor.Implementation): void {
  for (const { tokens } of game.scenes)
    for (const token of tokens) if (token.actorId === pile.id) transaction.delete(token);
  transaction.delete(pile);
}
