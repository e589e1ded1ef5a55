import { changingCardOf } from "../../data/card/card-changes.ts";
import type { Appearance, ChangingCard } from "../../rules/cards/changes.ts";
import { seesSide } from "../../rules/cards/sides.ts";
import { bystandersOn } from "../base/mask.ts";
import { isRollCard, ownActor, type RollCard } from "./roll-cards.ts";

export function mayReveal(card: RollCard, index: number, user: User.Implementation): boolean {
  const side = card.system.sides[index];
  const isSecret = Boolean(side?.seenBy) || side?.hidden === true;
  return isSecret && seesSide(side, user) && (user.isGM || ownActor(card, side?.actor, user) !== null);
}

/** The hidden tokens that a card names outside its sides: those that it changed, and those that took a hit for another. */
export function hiddenRecipients(
  state: ChangingCard["system"] | undefined,
  isWanted: (uuid: string) => boolean = () => true,
): Appearance[] {
  const { changes = [], applied = [] } = state ?? {};
  return [
    ...changes.map((change) => "recipient" in change && isWanted(change.actor) && change.recipient),
    ...applied.map(({ actor, summary }) => isWanted(actor) && summary?.takenBy),
  ].flatMap((look) => (look && look.hidden ? look : []));
}

/** Whether a user may reveal hidden tokens that have no side, and so no Reveal of their own, on a card of any type. */
export function mayRevealTokens(card: ChatMessage.Implementation, user: User.Implementation): boolean {
  if (!user.isGM) return false;
  if (card.isType("transfer")) return card.system.from.hidden || card.system.to.hidden;
  if (card.isType("action") && card.system.unseen.length > 0) return true;
  if (isRollCard(card) && bystandersOn(card.system).some(({ hidden }) => hidden)) return true;
  return hiddenRecipients(changingCardOf(card)?.system, (uuid) => !hasHiddenSide(card, uuid)).length > 0;
}

export function hasHiddenSide(card: ChatMessage.Implementation, uuid: string): boolean {
  return isRollCard(card) && card.system.sides.some(({ hidden, actor }) => hidden && actor === uuid);
}
