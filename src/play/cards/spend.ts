import * as v from "valibot";
import { actorOnCard } from "../../data/card/card-actors.ts";
import { hasPassed, isInPlay, isSideOpen, type RollState } from "../../data/card/roll-card.ts";
import { paying } from "../../rules/creature/payment.ts";
import { offersAfter, withSpend, type Offer } from "../../rules/tests/spends.ts";
import type { Transaction } from "../changes/transaction.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../commands/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { idOf, Refusal, requireGm, requirePlayable } from "../commands/refusal.ts";
import { contentOf, editCard } from "./draft.ts";
import { speakerFor } from "./names.ts";
import { handlerOf, playOn, requireRollCard, type RollCard } from "./roll-cards.ts";
import { ownActor, seesSide, sideAt, throwSide } from "./sides.ts";

const SpendOptions = v.object({
  /** Which side of the card pays; the first that the user may buy this for, unless given. */
  side: v.optional(v.number()),
  /** Allows paying from a score, for good, if the pool is empty. */
  burn: v.optional(v.boolean(), false),
  /** How many spends the side had when the user chose. If it has moved on, as after a double click, nothing is paid. */
  seen: v.optional(v.number()),
});
export type SpendOptions = v.InferInput<typeof SpendOptions>;

/** What a user may buy for a side now. It never depends on another side's roll, which may be hidden. */
export function offersOn(card: RollCard, index: number, user: User.Implementation): Offer[] {
  const side = card.system.sides[index];
  const actor =
    side?.test && isSideOpen(card.system, index) && seesSide(side, user) && ownActor(card, side.actor, user);
  if (!actor || !side.test) return [];
  const { creature, gameSession } = actor.system;
  if (creature.ruleset.id !== side.test.ruleset || gameSession !== side.gameSession) return [];
  if (hasPassed(card.system, side) && handlerOf(card).passSuffices?.(card.system, index)) return [];
  return offersAfter(actor.system.asPayer(creature), side.test);
}

export function mayReveal(card: RollCard, index: number, user: User.Implementation): boolean {
  const side = card.system.sides[index];
  // A group's card does not list a hidden token at all.
  const isSecret = Boolean(side?.seenBy) || (side?.hidden === true && !side.bound);
  return isSecret && seesSide(side, user) && (user.isGM || ownActor(card, side?.actor, user) !== null);
}

const sendSpend = command(
  "spend",
  v.object({ card: v.string(), side: v.number(), key: v.string(), burn: v.boolean(), seen: v.number() }),
  ({ card: id, side: index, key, burn, seen }, transaction) => {
    const card = requireRollCard(id);
    const { actor: uuid, test } = sideAt(card.system, index);
    const actor = requirePlayable(actorOnCard(card, uuid), transaction.sender);
    const offer = offersOn(card, index, transaction.sender).find((candidate) => candidate.key === key);
    if (!offer || !test || (offer.payment.burns && !burn)) throw new Refusal("notOffered");
    if (seen !== test.spends.length) throw new Refusal("cardMovedOn");

    return playOn(transaction, card, async (draft) => {
      const side = sideAt(draft.state, index);
      draft.charge(index, actor, paying(offer.payment));
      side.test = withSpend(test, offer);
      if (offer.rule.kind === "reroll") await throwSide(draft, side, actor, side.test);
    });
  },
);

const sendSettle = command(
  "settle",
  v.object({ card: v.string(), settled: v.boolean() }),
  ({ card, settled }, transaction) => {
    requireGm(transaction.sender);
    return editCard<RollState>(transaction, requireRollCard(card), ({ state }) => (state.settled = settled));
  },
);

const sendReveal = command(
  "reveal",
  v.object({ card: v.string(), side: v.number() }),
  ({ card: id, side }, transaction) => {
    const card = requireRollCard(id);
    if (!mayReveal(card, side, transaction.sender)) throw new Refusal("cardMovedOn");
    return editCard<RollState>(transaction, card, ({ state }) => {
      const shown = sideAt(state, side);
      shown.seenBy = null;
      if (shown.hidden) unmask(transaction, card, state, shown.actor);
      const isAllShown = state.sides.every(({ seenBy }, index) => !seenBy || !isInPlay(state, index));
      if (isAllShown) transaction.update(card, { whisper: [], blind: false });
    });
  },
);

/** An actor may have several sides on a card. The first side's is the one that speaks it. */
function unmask(transaction: Transaction, card: RollCard, { sides, title }: RollState, uuid: string): void {
  for (const side of sides) if (side.actor === uuid && !side.bound) delete side.hidden;
  const [first] = sides;
  if (first?.actor === uuid && !first.bound)
    transaction.update(card, { speaker: speakerFor(uuid, first), content: contentOf(title) });
}

/** Pays Luck or Stamina to alter a test that has been rolled, and updates its card. */
export async function spend(
  message: ChatMessage.Implementation,
  key: string,
  options: SpendOptions = {},
): Promise<RollCard> {
  const card = requireRollCard(message);
  const offered = card.system.sides.findIndex((_, index) =>
    offersOn(card, index, game.user).some((offer) => offer.key === key),
  );
  const { side = Math.max(offered, 0), burn, seen } = readOptions(SpendOptions, options);
  const { actor: uuid, test } = sideAt(card.system, side);
  const actor = requirePlayable(actorOnCard(card, uuid));
  return withHooks("spend", actor, { message: card, key, burn }, async () => {
    await sendSpend({ card: idOf(card), side, key, burn, seen: seen ?? test?.spends.length ?? 0 });
    return card;
  });
}

/** The GM ends answering and spending on a card, or opens it again. */
export function settle(card: RollCard, settled: boolean): Promise<void> {
  return sendSettle({ card: idOf(card), settled });
}

/** Shows a side that was rolled in private, or whose token was hidden, to everyone who sees the card. */
export function reveal(card: RollCard, side: number): Promise<void> {
  return sendReveal({ card: idOf(card), side });
}
