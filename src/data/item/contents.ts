import { containersAround } from "../../rules/inventory/packing.ts";
import type { PhysicalItem } from "../types.ts";
import { unsavedItem } from "./unsaved.ts";

/** An item as plain data, as far as packing cares. */
export interface ItemSource {
  _id?: string | null;
  system?: { container?: string | null; contents?: ItemSource[] };
}

/** Contents that were written by hand may lack ids, or share one. Each then gets one by its place in the list. */
function withIds(contents: readonly ItemSource[]): ItemSource[] {
  return contents.map((each, index) =>
    each._id && contents.findIndex(({ _id }) => _id === each._id) === index
      ? each
      : { ...each, _id: `${index}`.padStart(16, "x") },
  );
}

/** Everything in a container, at any depth. Off an actor, these are unsaved items made from what it stores. */
export function contentsOf(item: Item.Implementation): PhysicalItem[] {
  if (!item.isType("container")) return [];
  const { actor, id } = item;
  if (!actor) {
    const stored = withIds(item.system.contents).map(unsavedItem);
    return stored.filter((each) => each.isPhysical());
  }
  if (!actor.isHolder()) return [];
  const { placements } = actor.system;
  return actor.items.contents.filter((other) =>
    containersAround(placements, other.id ?? "").includes(id ?? ""),
  ) as PhysicalItem[];
}

/** For an actor's container that holds anything, an unsaved copy that stores its contents; otherwise the item itself. */
export function packedCopy(item: Item.Implementation): Item.Implementation {
  const contents = item.actor ? contentsOf(item).map((each) => each.toObject()) : [];
  return contents.length > 0 ? item.clone({ system: { contents } }, { keepId: true }) : item;
}

/** The items, and then what they store, under ids that tie them together. Null if they store nothing. */
export function unpacked(items: readonly ItemSource[], keepId: boolean): ItemSource[] | null {
  if (!items.some(({ system }) => system?.contents?.length)) return null;
  const inside: ItemSource[] = [];
  const outside = items.map((item) => {
    const data = item instanceof Item ? (item.toObject() as ItemSource) : item;
    const _id = (keepId && data._id) || foundry.utils.randomID();
    const contents = withIds(data.system?.contents ?? []);
    const ids = new Map(contents.map((each) => [each._id, foundry.utils.randomID()]));
    for (const each of contents) {
      const container = ids.get(each.system?.container) ?? _id;
      inside.push({ ...each, _id: ids.get(each._id), system: { ...each.system, container } });
    }
    return { ...data, _id, ...(contents.length > 0 && { system: { ...data.system, contents: [] } }) };
  });
  return [...outside, ...inside];
}
