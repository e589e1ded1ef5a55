import { requirePlayable } from "../../../play/commands/refusal.ts";
import { startStrike } from "../../dialogs/start-strike.ts";
import { startUse } from "../../dialogs/start-use.ts";

/** Strikes with a weapon, casts a spell or uses gear, as a click on the sheet does. */
export async function activateItem(item: Item.Implementation, keys: { shiftKey: boolean }): Promise<void> {
  const actor = requirePlayable(item.actor);
  if (item.isType("weapon")) return startStrike(actor, item, keys);
  return startUse(actor, item, keys);
}
