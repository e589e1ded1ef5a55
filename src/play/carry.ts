import { burdenOf } from "../data/actor/burdens.ts";
import type { PhysicalItem } from "../documents/item.ts";
import { slotOf, type Carry } from "../rules/load.ts";
import { serially } from "./queue.ts";

/** Wears, carries or leaves an item, out of any container. Putting on a suit or a backpack takes the other one off. */
export function setCarry(item: PhysicalItem, carry: Carry): Promise<void> {
  return serially(async () => {
    const { actor } = item;
    if (!actor) return;
    const slot = carry === "equipped" ? slotOf(burdenOf(item)) : null;
    const displaced = actor.items.contents.filter(
      (other) => slot && other !== item && other.isPhysical() && other.isInUse && slotOf(burdenOf(other)) === slot,
    );
    await actor.updateEmbeddedDocuments("Item", [
      { _id: item.id, system: { carry, container: null } },
      ...displaced.map(({ id }) => ({ _id: id, system: { carry: "carried" as const } })),
    ]);
  });
}
