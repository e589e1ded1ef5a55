import * as v from "valibot";
import { actorAt, actorOnCard } from "../../data/card/card-actors.ts";
import { isInPlay, type RollState } from "../../data/card/roll-card.ts";
import type { UseState } from "../../data/card/use-card-data.ts";
import type { Card } from "../../data/types.ts";
import { POWER_STRIKE } from "../../rules/abilities/game-abilities.ts";
import { spentOn } from "../../rules/abilities/offers.ts";
import { burnsScore } from "../abilities/costs.ts";
import { takeAtHit } from "../abilities/hits.ts";
import { takeBackOutdated } from "../abilities/take-back.ts";
import type { Transaction } from "../changes/transaction.ts";
import { visibilityOf } from "../combat/combatants.ts";
import { combatantOf } from "../combat/round-counters.ts";
import { postTurnAbility } from "../combat/turn-abilities.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../commands/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { idOf, Refusal, requireGm, requirePlayable } from "../commands/refusal.ts";
import { contentOf, editCard, requireCard } from "./draft.ts";
import { speakerFor } from "./names.ts";
import { offersOn, type CardOffer } from "./offers.ts";
import { playOn, requireRollCard, type RollCard } from "./roll-cards.ts";
import { takeAfterTest } from "./roll-side.ts";
import { ownActor, seesSide, sideAt } from "./sides.ts";

const SpendOptions = v.object({
  /** Which side of the card pays; the first that the user may buy this for, unless given. */
  side: v.optional(v.number()),
  /** The row, for an ability that acts on a hit; the first that it is offered for, unless given. */
  row: v.optional(v.number()),
  /** For one whose cost varies; its lowest cost otherwise. */
  points: v.optional(v.number()),
  /** Allows paying from a score, for good, if the pool is empty. */
  burn: v.optional(v.boolean(), false),
  /** How many spends the side had when the user chose. If it has moved on, as after a double click, nothing is paid. */
  seen: v.optional(v.number()),
});
export type SpendOptions = v.InferInput<typeof SpendOptions>;

export function mayReveal(card: RollCard, index: number, user: User.Implementation): boolean {
  const side = card.system.sides[index];
  // A group's card does not list a hidden token at all.
  const isSecret = Boolean(side?.seenBy) || (side?.hidden === true && !side.bound);
  return isSecret && seesSide(side, user) && (user.isGM || ownActor(card, side?.actor, user) !== null);
}

const sendSpend = command(
  "spend",
  v.object({ ...SpendOptions.entries, card: v.string(), side: v.number(), key: v.string() }),
  ({ card: id, side: index, row, key, points, burn, seen }, transaction) => {
    const card = requireRollCard(id);
    const { actor: uuid, test } = sideAt(card.system, index);
    const actor = requirePlayable(actorOnCard(card, uuid), transaction.sender);
    const offers = offersOn(card, index, transaction.sender, points === undefined ? {} : { [key]: points });
    const offer = offers.find((each) => isMeant(each, key, row));
    if (!offer || (burnsScore(offer) && !burn))
      throw new Refusal(key === POWER_STRIKE ? "noPowerStrike" : "notOffered");
    const { hit } = offer;
    if (test && !hit && seen !== test.spends.length) throw new Refusal("cardMovedOn");

    return playOn<UseState>(transaction, card, async (draft) => {
      const { rows, activation } = draft.state;
      const hitRow = rows[hit?.row ?? -1];
      if (hit && hitRow) return takeAtHit(draft, hitRow, hit, offer);
      if (test) {
        await takeAfterTest(draft, index, actor, offer);
        return takeBackOutdated(draft, card, index, actor);
      }
      activation.turn?.taken.push(...spentOn(offer));
      await postTurnAbility(transaction, actor, offer, visibilityOf(combatantOf(actor)));
    });
  },
);

function isMeant({ id, hit }: CardOffer, key: string, row: number | undefined): boolean {
  return id === key && (row === undefined || row === hit?.row);
}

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

/** An actor may have several sides on a card. The first side's actor is the card's speaker. */
function unmask(transaction: Transaction, card: RollCard, { sides, title }: RollState, uuid: string): void {
  for (const side of sides) if (side.actor === uuid && !side.bound) delete side.hidden;
  const [first] = sides;
  if (first?.actor === uuid && !first.bound)
    transaction.update(card, { speaker: speakerFor(uuid, first), content: contentOf(title) });
}

/** Takes an ability that a card offers, such as a reroll for Luck, and updates the card. */
export async function spend(
  message: ChatMessage.Implementation,
  key: string,
  options: SpendOptions = {},
): Promise<RollCard> {
  const card = requireRollCard(message);
  const { side: given, seen, ...details } = readOptions(SpendOptions, options);
  const offered = card.system.sides.findIndex((_, index) =>
    offersOn(card, index, game.user).some((offer) => isMeant(offer, key, details.row)),
  );
  const side = given ?? Math.max(offered, 0);
  const { actor: uuid, test } = sideAt(card.system, side);
  const actor = requirePlayable(actorOnCard(card, uuid));
  return withHooks("spend", actor, { message: card, key, burn: details.burn }, async () => {
    await sendSpend({ ...details, card: idOf(card), side, key, seen: seen ?? test?.spends.length ?? 0 });
    return card;
  });
}

const PowerOptions = v.object({ row: v.optional(v.number(), 0) });

/** The same for a Power Strike, which has hooks of its own. */
export async function powerStrike(
  message: ChatMessage.Implementation,
  options: v.InferInput<typeof PowerOptions> = {},
): Promise<Card<"strike">> {
  const card = requireCard(message, "strike");
  const { row } = readOptions(PowerOptions, options);
  const side = card.system.rows[row]?.by ?? -1;
  const actor = requirePlayable(actorAt(card.system.sides[side]?.actor));
  return withHooks("powerStrike", actor, { message: card, row }, async () => {
    await sendSpend({ card: idOf(card), side, row, key: POWER_STRIKE });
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
