import type { Burden } from "../../rules/inventory/load.ts";
import type { PhysicalItem } from "../types.ts";

export function burdenOf(item: PhysicalItem): Burden {
  const { bulk, quantity, carry, container } = item.system;
  return {
    id: item.id ?? "",
    bulk,
    quantity,
    carry,
    container,
    isContainer: item.type === "container",
    isSuit: item.isType("armor") && item.system.kind !== "shield",
    weightlessWorn: item.isType("container") && item.system.weightlessWorn,
    capacity: item.isType("container") ? item.system.capacity : null,
  };
}

export function burdensOf(items: Iterable<Item.Implementation>): Burden[] {
  const burdens: Burden[] = [];
  for (const item of items) if (item.isPhysical()) burdens.push(burdenOf(item));
  return burdens;
}
