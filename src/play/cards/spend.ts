import * as v from "valibot";
import { actorOnCard } from "../../data/card/card-actors.ts";
import { hasPassed, isInPlay, isSideOpen, type RollState } from "../../data/card/roll-card.ts";
import { paying } from "../../rules/creature/payment.ts";
import { offersAfter, withSpend, type Offer } from "../../rules/tests/spends.ts";
import { withHooks } from "../commands/hooks.ts";
import { editCard } from "../changes/draft.ts";
import { requireRollCard, playOn, handlerOf, type RollCard } from "./roll-cards.ts";
import { requirePlayable, Refusal, requireWritable } from "../commands/refusal.ts";
import { command } from "../commands/relay.ts";
import { ownActor, seesSide, sideAt, throwSide } from "./sides.ts";
import { readOptions } from "../actions/test/plan-test.ts";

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
  return Boolean(side?.seenBy) && seesSide(side, user) && (user.isGM || ownActor(card, side?.actor, user) !== null);
}

const askSpend = command(
  "spend",
  v.object({ card: v.string(), side: v.number(), key: v.string(), burn: v.boolean(), seen: v.number() }),
  ({ card: id, side: index, key, burn, seen }, request) => {
    const card = requireRollCard(game.messages.get(id));
    const { actor: uuid, test } = sideAt(card.system, index);
    const actor = requirePlayable(actorOnCard(card, uuid), request.sender);
    const offer = offersOn(card, index, request.sender).find((candidate) => candidate.key === key);
    if (!offer || !test || (offer.payment.burns && !burn)) throw new Refusal("notOffered");
    if (seen !== test.spends.length) throw new Refusal("cardMovedOn");
    return playOn(card, request, async (draft) => {
      const side = sideAt(draft.state, index);
      await draft.record(actor, paying(offer.payment), { side: index });
      side.test = withSpend(test, offer);
      if (offer.rule.kind === "reroll") await throwSide(draft, side, actor, side.test);
    });
  },
);

const askSettle = command(
  "settle",
  v.object({ card: v.string(), settled: v.boolean() }),
  async ({ card: id, settled }, request) => {
    const card = requireRollCard(game.messages.get(id));
    if (!request.sender.isGM) throw new Refusal("gmOnly");
    requireWritable(card);
    await card.update({ system: { settled } });
  },
);

const askReveal = command("reveal", v.object({ card: v.string(), side: v.number() }), ({ card: id, side }, request) => {
  const card = requireRollCard(game.messages.get(id));
  if (!mayReveal(card, side, request.sender)) throw new Refusal("cardMovedOn");
  return editCard<RollState>(card, request, async ({ state }) => {
    sideAt(state, side).seenBy = null;
    return state.sides.some(({ seenBy }, index) => seenBy && isInPlay(state, index)) ? {} : { whisper: [] };
  });
});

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
    await askSpend({ card: card.id ?? "", side, key, burn, seen: seen ?? test?.spends.length ?? 0 });
    return card;
  });
}

/** The GM ends answering and spending on a card, or opens it again. */
export function settle(card: RollCard, settled: boolean): Promise<void> {
  return askSettle({ card: card.id ?? "", settled });
}

/** Shows a hidden side to everyone who sees the card. */
export function reveal(card: RollCard, side: number): Promise<void> {
  return askReveal({ card: card.id ?? "", side });
}
