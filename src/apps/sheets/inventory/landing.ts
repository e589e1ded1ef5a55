import { canJoin } from "../../../data/item/likeness.ts";
import type { Holder } from "../../../data/types.ts";
import { LOOSE, placeOf, type Place } from "../../../play/inventory/places.ts";
import type { Carry } from "../../../rules/inventory/load.ts";
import type { Spot } from "./spot.ts";

/** The share of a container's row, at its top, that means "before it" and not "into it". */
const EDGE = 0.25;

export interface Landing {
  readonly place: Place;
  readonly onto?: string;
  readonly beside?: { id: string; after: boolean };
}

/** What a drop at a spot asks for. Null if it would leave one of the actor's own items as it is. */
export function landingOf(actor: Holder, { row, section, down }: Spot, item?: Item.Implementation): Landing | null {
  const isOwn = item?.actor === actor;
  const target = actor.items.get(row?.dataset.itemId ?? "");
  const loose = { ...LOOSE, carry: (section?.dataset.carry ?? "carried") as Carry };
  if (!target?.isPhysical()) return isOwn && !section ? null : { place: isOwn ? loose : arriving(loose) };

  const id = target.id ?? "";
  if (target.type === "container" && down > EDGE) return { place: { ...LOOSE, container: id } };
  if (target === item) return null;
  const place = placeOf(actor, target);
  if (!isOwn) return { place: arriving(place) };
  if (item.isPhysical() && item.type !== "container" && canJoin(item, target)) return { place, onto: id };
  return { place, beside: { id, after: down > 0.5 } };
}

/** What comes from elsewhere is not put on by a drop that happens to fall among the worn things. */
function arriving(place: Place): Place {
  return place.carry === "equipped" ? LOOSE : place;
}
