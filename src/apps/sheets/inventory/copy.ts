import type { Holder } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { acquire } from "../../../play/inventory/actions.ts";
import { isItem } from "../../../play/inventory/holders.ts";
import type { Place } from "../../../play/inventory/places.ts";
import { confirmNewAncestry } from "../../dialogs/question.ts";
import { chooseOwn } from "./ask-transfer.ts";
import { Bill, bills } from "./bill.ts";

/** Copies items at once. A character's sheet then offers to pay for those that came from a compendium. */
export async function copy(
  entries: readonly { uuid: string; type: string }[],
  to: Holder,
  options: { quantity?: number; place?: Place } = {},
): Promise<void> {
  const types = entries.map(({ type }) => type);
  if (!(await confirmNewAncestry(to, types))) return;
  await acquire(entries, to, options);
  if (to.type !== "character") return;
  const bill = bills.get(to) ?? new Bill(to);
  bills.set(to, bill);
  for (const { uuid } of entries) {
    const item: unknown = await foundry.utils.fromUuid(uuid);
    if (isItem(item) && item.isPhysical() && item.pack) bill.add(item, options.quantity);
  }
  to.render();
}

export async function askToAdd(item: Item.Implementation): Promise<void> {
  const to = await chooseOwn(t("Inventory.ask.add", { name: item.name }));
  if (to) await copy([item], to);
}
