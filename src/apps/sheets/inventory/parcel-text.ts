import { t } from "../../../i18n.ts";
import type { Parcel } from "../../../play/inventory/delivery.ts";

/** What tells a stack from its like, and what would go with it: "worn", "packed in Sack", "with its contents". */
export function parcelNote({ item, quantity, contents }: Parcel): string {
  const { actor, system } = item;
  const container = system.container === null ? undefined : actor?.items.get(system.container);
  const isHeld = actor?.isCreature() === true;
  const notes = [
    isHeld &&
      item.isInUse &&
      quantity >= system.quantity &&
      t(`Inventory.note.${item.type === "weapon" ? "wielded" : "worn"}`),
    container && t("Inventory.note.packed", { name: container.name }),
    isHeld && !container && system.carry === "left" && t("Inventory.note.left"),
    contents.length > 0 && t("Inventory.note.contents"),
  ];
  return notes.filter(Boolean).join(", ");
}

export function parcelText(parcel: Parcel): string {
  const note = parcelNote(parcel);
  return note ? t("Inventory.note.after", { name: parcel.item.name, note }) : parcel.item.name;
}
