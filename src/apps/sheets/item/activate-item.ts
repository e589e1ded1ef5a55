import { flameOf } from "../../../data/light.ts";
import { requirePlayable, requireSaved } from "../../../play/base/checks.ts";
import { startStrike } from "../../dialogs/start-strike.ts";
import { startUse } from "../../dialogs/start-use.ts";

/** Strikes with a weapon, casts a spell or uses gear, as a click on the sheet does. */
export async function activateItem(item: Item.Implementation, keys: { shiftKey: boolean }): Promise<void> {
  const actor = requirePlayable(item.actor);
  if (item.isType("weapon")) return startStrike(actor, item, keys);
  const flame = flameOf(item);
  if (flame) return void requireSaved(await flame.update({ disabled: !flame.disabled }));
  return startUse(actor, item, keys);
}
