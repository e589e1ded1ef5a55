import type { Holder } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { acquire } from "../../../play/inventory/actions.ts";
import { isItem } from "../../../play/inventory/holders.ts";
import type { Place } from "../../../play/inventory/places.ts";
import { confirmNewAncestry } from "../../dialogs/question.ts";
import { chooseOwn } from "./ask-transfer.ts";
import { Bill } from "./bill.ts";
import { InventorySheet } from "./inventory-sheet.ts";

/** Copies items at once. A character's sheet then offers to pay for those that came from a compendium. */
export async function copy(
  entries: readonly { uuid: string; type: string }[],
  to: Holder,
  options: { quantity?: number; place?: Place } = {},
): Promise<void> {
  const types = entries.map(({ type }) => type);
  if (!(await confirmNewAncestry(to, types))) return;
  await acquire(entries, to, options);
  const { sheet } = to;
  if (to.type !== "character" || !(sheet instanceof InventorySheet)) return;
  for (const { uuid } of entries) {
    const item: unknown = await foundry.utils.fromUuid(uuid);
    if (isItem(item) && item.isPhysical() && item.pack) (sheet.bill ??= new Bill(to)).add(item, options.quantity);
  }
  await sheet.render();
}

export async function askToAdd(item: Item.Implementation): Promise<void> {
  const to = await chooseOwn(t("Inventory.ask.add", { name: item.name }));
  if (to) await copy([item], to);
}
