import { canJoin } from "../../../data/item/likeness.ts";
import type { Holder } from "../../../data/types.ts";
import { placeOf } from "../../../play/inventory/places.ts";
import type { Carry } from "../../../rules/inventory/load.ts";
import { LOOSE, type Place } from "../../../rules/inventory/packing.ts";

/** The share of a container's row, at its top, that means "before it" and not "into it". */
const EDGE = 0.25;

export interface Destination {
  readonly place: Place;
  readonly onto?: string;
  readonly beside?: { id: string; after: boolean };
}

/** What a drop at a point asks for. Null if it would leave one of the actor's own items as it is. */
export function destinationOf(
  actor: Holder,
  { row, section, down }: DropPoint,
  item?: Item.Implementation,
): Destination | null {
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

/** Where a pointer is on a sheet. It is read at once, since the sheet may be drawn again before it is used. */
export interface DropPoint {
  readonly row: HTMLElement | null;
  readonly section: HTMLElement | null;
  /** How far down the row, from 0 to 1. */
  readonly down: number;
}

export function dropPointOf({ target, clientY }: DragEvent): DropPoint {
  const section = (target as HTMLElement).closest<HTMLElement>("[data-carry]");
  const row = section && (target as HTMLElement).closest<HTMLElement>("[data-item-id]");
  const { top = 0, height = 0 } = row?.getBoundingClientRect() ?? {};
  return { row, section, down: height > 0 ? (clientY - top) / height : 0.5 };
}
