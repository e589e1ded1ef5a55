import * as v from "valibot";
import { isNewer } from "../../data/format.ts";
import { isBurntOut } from "../../data/item/supplies.ts";
import { requireGm } from "../base/checks.ts";
import { command } from "../commands/command.ts";
import { isPile, planRemovalOfPile } from "./pile.ts";

function leftovers(): { piles: Actor.Implementation[]; torches: Item.Implementation[] } {
  const actors = game.actors.contents.filter((actor) => !isNewer(actor));
  return {
    piles: actors.filter((actor) => actor.isLoot() && isPile(actor) && actor.items.size + actor.system.money === 0),
    torches: actors.flatMap(({ items }) => items.contents.filter(isBurntOut)),
  };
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
