import { isBurntOut, isOnlyUsedUp, lampsFilledBy } from "../../../data/item/supplies.ts";
import { flameOf } from "../../../data/light.ts";
import { requirePlayable, requireSaved } from "../../../play/base/checks.ts";
import { discard } from "../../../play/inventory/actions.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { startStrike } from "../../dialogs/start-strike.ts";
import { startUse } from "../../dialogs/start-use.ts";

/** Strikes with a weapon, casts a spell or uses gear, as a click on the sheet does. Oil goes into an empty lantern. */
export async function activateItem(item: Item.Implementation, keys: { shiftKey: boolean }): Promise<void> {
  const actor = requirePlayable(item.actor);
  if (item.isType("weapon")) return startStrike(actor, item, keys);
  const flame = flameOf(item);
  if (flame) return void requireSaved(await flame.update({ disabled: !flame.disabled }));
  if (isBurntOut(item)) return discard(item);
  const lamps = isOnlyUsedUp(item) ? lampsFilledBy(actor, item) : [];
  const empty = lamps.find((lamp) => !flameOf(lamp));
  if (lamps[0] && !empty) throw new Refusal("stillFilled", { item: lamps[0].name });
  return startUse(actor, empty ?? item, keys);
}
