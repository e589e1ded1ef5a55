import { playable } from "../../play/refusal.ts";

/** Strikes with a weapon, casts a spell or uses gear, as a click on the sheet does. */
export async function useItem(item: Item.Implementation, keys: { shiftKey: boolean }): Promise<void> {
  const actor = playable(item.actor);
  if (item.isType("weapon")) return (await import("../contest/start-strike.ts")).startStrike(actor, item, keys);
  return (await import("../contest/start-use.ts")).startUse(actor, item, keys);
}
