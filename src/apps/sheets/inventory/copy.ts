import type { Holder, PhysicalItem } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { acquire } from "../../../play/inventory/actions.ts";
import { isItem } from "../../../play/inventory/holders.ts";
import { listedDeal } from "../../../play/inventory/trade.ts";
import { COPY_LIMIT, type Place } from "../../../rules/inventory/packing.ts";
import { confirmNewOrigin } from "../../dialogs/question.ts";
import { chooseOwn } from "./ask-transfer.ts";
import { askToPay } from "./trade-dialog.ts";
import { askFigures } from "./ask-figures.ts";

/** Copies items. A character is asked whether to pay for those that come from a compendium. */
export async function copy(
  entries: readonly { uuid: string; type: string }[],
  to: Holder,
  options: { quantity?: number; place?: Place } = {},
): Promise<void> {
  const types = entries.map(({ type }) => type);
  if (!(await confirmNewOrigin(to, types))) return;
  const perk: unknown =
    types.length === 1 && types[0] === "perk" && (await foundry.utils.fromUuid(String(entries[0]?.uuid)));
  const figures = isItem(perk) && to.isPlayable() ? await askFigures(perk, to.system.creature.ruleset) : undefined;
  if (figures === null) return;
  const isShopping = to.type === "character" && entries.length <= COPY_LIMIT;
  const found: unknown[] = isShopping ? await Promise.all(entries.map(({ uuid }) => foundry.utils.fromUuid(uuid))) : [];
  const goods = found.filter((item) => isItem(item) && item.isPhysical() && item.pack) as PhysicalItem[];
  const agreed = listedDeal(goods).price > 0 ? await askToPay(goods, to, options) : {};
  if (agreed) await acquire(entries, to, { ...options, ...agreed, figures });
}

export async function askToAdd(item: Item.Implementation): Promise<void> {
  const to = await chooseOwn(t("Inventory.ask.add", { name: item.name }));
  if (to) await copy([item], to);
}
