import { playable } from "../../play/refusal.ts";
import { startStrike } from "../contest/start-strike.ts";
import { startUse } from "../contest/start-use.ts";

/** Strikes with a weapon, casts a spell or uses gear, as a click on the sheet does. */
export async function useItem(item: Item.Implementation, keys: { shiftKey: boolean }): Promise<void> {
  const actor = playable(item.actor);
  if (item.isType("weapon")) return startStrike(actor, item, keys);
  return startUse(actor, item, keys);
}
