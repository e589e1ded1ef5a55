import { enqueue } from "../commands/queue.ts";
import { idOf } from "../commands/refusal.ts";

/** A creature has one ancestry, so a new one takes the place of any other. */
export function replaceAncestry(ancestry: Item.Implementation): Promise<void> {
  return enqueue(async () => {
    const { actor, id } = ancestry;
    if (!actor?.isCreature() || !actor.items.has(id ?? "")) return;
    const others = actor.items.filter((item) => item.type === "ancestry" && item.id !== id).map((item) => idOf(item));
    if (others.length > 0) await actor.deleteEmbeddedDocuments("Item", others);
  });
}
