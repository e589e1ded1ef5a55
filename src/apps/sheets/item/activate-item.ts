import { isBurntOut, isOnlyUsedUp, lampsFilledBy } from "../../../data/item/supplies.ts";
import { flameOf } from "../../../data/light.ts";
import { discard } from "../../../play/inventory/actions.ts";
import { Refusal } from "../../../rules/refusal.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { requireSaved } from "../../../play/base/checks.ts";
import { sameItemOn } from "../../../play/inventory/meant-holders.ts";
import { isDown } from "../../../rules/combat/damage.ts";
import { actorsMeant, oneOf } from "../../canvas/meant-actors.ts";
import { startStrike } from "../../dialogs/start-strike.ts";
import { startUse } from "../../dialogs/start-use.ts";

/** Strikes with a weapon, casts a spell or uses gear, as a click on the sheet does. Oil goes into an empty lantern. */
export async function activateItem(item: Item.Implementation, keys: { shiftKey: boolean }): Promise<void> {
  return activateItemOf(await actorsMeant(item.actor), (actor) => sameItemOn(actor, item), keys);
}

/** Several actors Strike together. For anything else, the user is asked which of them acts. */
export async function activateItemOf(
  actors: readonly PlayableActor[],
  itemOf: (actor: PlayableActor) => Item.Implementation,
  keys: { shiftKey: boolean },
): Promise<void> {
  const leader = leaderOf(actors);
  const first = leader && itemOf(leader);
  if (leader && first?.isType("weapon")) return startStrike(leader, first, keys);
  const actor = await oneOf(actors);
  if (!actor) return;
  const item = itemOf(actor);
  const flame = flameOf(item);
  if (flame) return void requireSaved(await flame.update({ disabled: !flame.disabled }));
  if (isBurntOut(item)) return discard(item);
  const lamps = isOnlyUsedUp(item) ? lampsFilledBy(actor, item) : [];
  const empty = lamps.find((lamp) => !flameOf(lamp));
  if (lamps[0] && !empty) throw new Refusal("stillFilled", { item: lamps[0].name });
  return startUse(actor, empty ?? item, keys);
}

export async function strikeUnarmed(actors: readonly PlayableActor[], keys: { shiftKey: boolean }): Promise<void> {
  const leader = leaderOf(actors);
  if (leader) await startStrike(leader, null, keys);
}

/** The one whose dialog a joint Strike has. It brings the other selected NPCs along. */
function leaderOf(actors: readonly PlayableActor[]): PlayableActor | undefined {
  return actors.find(({ system }) => !isDown(system.creature)) ?? actors[0];
}
