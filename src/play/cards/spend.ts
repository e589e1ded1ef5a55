import * as v from "valibot";
import { actorAt, actorOnCard } from "../../data/card/card-actors.ts";
import { combatantOf, visibilityOf } from "../../data/combatants.ts";
import type { Card } from "../../data/types.ts";
import { offersFor, takeOffer, type CardOffer } from "../../rules/actions/spend.ts";
import { burnsScore } from "../../rules/cards/costs.ts";
import { sideAt } from "../../rules/cards/sides.ts";
import { Refusal } from "../../rules/refusal.ts";
import { ReadingWorld } from "../changes/foundry-world.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../base/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { idOf, requirePlayable } from "../base/checks.ts";
import { viewersFor } from "../base/audience.ts";
import { requireCard } from "./messages.ts";
import { editedCard, ownActor, plainCard, requireRollCard, type RollCard } from "./roll-cards.ts";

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

/** What a user may take for a side now. */
export function offersOn(
  card: RollCard,
  index: number,
  user: User.Implementation,
  points: Record<string, number> = {},
): CardOffer[] {
  const mayAct = ownActor(card, card.system.sides[index]?.actor, user) !== null;
  return mayAct ? offersFor(new ReadingWorld(user), plainCard(card), index, user, points) : [];
}

const sendSpend = command(
  "spend",
  v.object({ ...SpendOptions.entries, card: v.string(), side: v.number(), key: v.string() }),
  ({ card: id, side: index, row, key, points, burn, seen }, transaction) => {
    const { world, sender } = transaction;
    const card = requireRollCard(id);
    const { actor: uuid, test } = sideAt(card.system, index);
    const actor = requirePlayable(actorOnCard(card, uuid), sender);
    const offers = offersOn(card, index, sender, points === undefined ? {} : { [key]: points });
    const offer = offers.find((each) => isMeant(each, key, row));
    if (!offer || (burnsScore(offer) && !burn)) throw new Refusal("notOffered");
    if (test && !offer.hit && seen !== test.spends.length) throw new Refusal("cardMovedOn");
    const seenBy = viewersFor(visibilityOf(combatantOf(actor)), sender);
    return world.play(takeOffer(world, editedCard(transaction, card), index, offer, seenBy));
  },
);

function isMeant({ id, hit }: CardOffer, key: string, row: number | undefined): boolean {
  return id === key && (row === undefined || row === hit?.row);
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

/** Another name for spending on the game's `powerStrike`, with hooks of its own. */
export async function powerStrike(
  message: ChatMessage.Implementation,
  options: v.InferInput<typeof PowerOptions> = {},
): Promise<Card<"strike">> {
  const card = requireCard(message, "strike");
  const { row } = readOptions(PowerOptions, options);
  const side = card.system.rows[row]?.by ?? -1;
  const actor = requirePlayable(actorAt(card.system.sides[side]?.actor));
  return withHooks("powerStrike", actor, { message: card, row }, async () => {
    await sendSpend({ card: idOf(card), side, row, key: "powerStrike" });
    return card;
  });
}
