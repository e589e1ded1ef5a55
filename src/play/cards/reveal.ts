import * as v from "valibot";
import { isInPlay, seesSide, sideAt } from "../../rules/cards/sides.ts";
import type { RollState } from "../../rules/cards/state.ts";
import { Refusal } from "../../rules/refusal.ts";
import { contentOf } from "../changes/planned-world.ts";
import type { Transaction } from "../changes/transaction.ts";
import { command } from "../commands/command.ts";
import { idOf, requireGm } from "../base/checks.ts";
import { speakerFor } from "../base/names.ts";
import { editedCard, ownActor, requireRollCard, type RollCard } from "./roll-cards.ts";

export function mayReveal(card: RollCard, index: number, user: User.Implementation): boolean {
  const side = card.system.sides[index];
  // A group's card does not list a hidden token at all.
  const isSecret = Boolean(side?.seenBy) || (side?.hidden === true && !side.bound);
  return isSecret && seesSide(side, user) && (user.isGM || ownActor(card, side?.actor, user) !== null);
}

const sendSettle = command(
  "settle",
  v.object({ card: v.string(), settled: v.boolean() }),
  ({ card, settled }, transaction) => {
    requireGm(transaction.sender);
    editedCard(transaction, requireRollCard(card)).system.settled = settled;
  },
);

const sendReveal = command(
  "reveal",
  v.object({ card: v.string(), side: v.number() }),
  ({ card: id, side }, transaction) => {
    const card = requireRollCard(id);
    if (!mayReveal(card, side, transaction.sender)) throw new Refusal("cardMovedOn");
    const state = editedCard(transaction, card).system;
    const shown = sideAt(state, side);
    shown.seenBy = null;
    if (shown.hidden) unmask(transaction, card, state, shown.actor);
    const isAllShown = state.sides.every(({ seenBy }, index) => !seenBy || !isInPlay(state, index));
    if (isAllShown) transaction.update(card, { whisper: [], blind: false });
  },
);

/** An actor may have several sides on a card. The first side's actor is the card's speaker. */
function unmask(transaction: Transaction, card: RollCard, { sides, title }: RollState, uuid: string): void {
  for (const side of sides) if (side.actor === uuid && !side.bound) delete side.hidden;
  const [first] = sides;
  if (first?.actor === uuid && !first.bound)
    transaction.update(card, { speaker: speakerFor(uuid, first), content: contentOf(title) });
}

/** The GM ends answering and spending on a card, or opens it again. */
export function settle(card: RollCard, settled: boolean): Promise<void> {
  return sendSettle({ card: idOf(card), settled });
}

/** Shows a side that was rolled in private, or whose token was hidden, to everyone who sees the card. */
export function reveal(card: RollCard, side: number): Promise<void> {
  return sendReveal({ card: idOf(card), side });
}
