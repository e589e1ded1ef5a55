import { isUnidentified } from "../../data/item/disguise.ts";
import type { Card } from "../../data/types.ts";
import { documentAt } from "../changes/writes.ts";
import { isItem } from "./holders.ts";

/**
 * The item whose identification a card can still take back. One that has changed hands is another document. If its stack
 * has another size, Undo would miss the pieces that left it, or disguise those that joined it.
 */
export function identifiedBy({ system: { identified }, author }: Card<"action">): Item.Implementation | null {
  const item: unknown = identified && !identified.undone && author?.isGM && documentAt(identified.item);
  return isItem(item) && !isUnidentified(item) && quantityOf(item) === identified?.quantity ? item : null;
}

export function quantityOf(item: Item.Implementation): number {
  return item.isPhysical() ? item.system.quantity : 1;
}
