import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import { lifetimeOf } from "../../data/effect-lifetime.ts";
import { isNewer } from "../../data/format.ts";
import { isBurntOut } from "../../data/item/supplies.ts";
import { standingConsequences } from "../../rules/cards/changes.ts";
import { requireGm } from "../base/checks.ts";
import { command } from "../commands/command.ts";
import { isPile, planRemovalOfPile } from "./pile.ts";

function leftovers(): { piles: Actor.Implementation[]; torches: Item.Implementation[] } {
  const actors = game.actors.contents.filter((actor) => !isNewer(actor));
  return {
    piles: actors.filter((actor) => actor.isLoot() && isPile(actor) && actor.items.size + actor.system.money === 0),
    torches: actors.flatMap(({ items }) => items.contents.filter((item) => isBurntOut(item) && !mayBurnAgain(item))),
  };
}

/** Whether a card took the time in which a torch burnt, and is recent enough for an Undo to give that time back. */
function mayBurnAgain({ effects }: Item.Implementation): boolean {
  const flames = effects.contents.map((effect) => lifetimeOf(effect));
  return game.messages.some((card) => {
    if (!card.isType("action") || !card.system.time) return false;
    const { from } = card.system.time;
    if (!flames.some(({ start = 0, seconds = Infinity }) => start <= from && from < start + seconds)) return false;
    const records = standingConsequences(card.system);
    return records.length > 0 && records.every(({ id, actors }) => actors.every((uuid) => !hasForgotten(uuid, id)));
  });
}

function hasForgotten(uuid: string, consequence: string): boolean {
  const actor = actorAt(uuid);
  return actor?.isPlayable() === true && !actor.system._source.history.some(({ id }) => id === consequence);
}

const sendClearing = command("clearLeftovers", v.null(), (_, transaction) => {
  requireGm(transaction.sender);
  const { piles, torches } = leftovers();
  for (const pile of piles) planRemovalOfPile(transaction, pile);
  for (const torch of torches) transaction.delete(torch);
});

/** Deletes empty piles and burnt-out torches when the GM next joins. Until then, an Undo may still need them. */
export async function clearLeftovers(): Promise<void> {
  if (!game.user.isActiveGM || isNewer()) return;
  const { piles, torches } = leftovers();
  if (piles.length + torches.length > 0) await sendClearing(null);
}
