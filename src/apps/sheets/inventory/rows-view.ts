import { physicalItems } from "../../../data/actor/at-hand.ts";
import { burdensOf } from "../../../data/actor/burdens.ts";
import { PHYSICAL_TYPES } from "../../../data/item/physical-schema.ts";
import type { Holder, LootActor, PhysicalItem } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { copiedParcel, parcelOf, stacksIn } from "../../../play/inventory/delivery.ts";
import { isMerchant, rulesetFor } from "../../../play/inventory/holders.ts";
import { plainText } from "../../../rules/finder/words.ts";
import { CARRY_STATES } from "../../../rules/inventory/load.ts";
import { containersAround, DEPTH_LIMIT, fillings } from "../../../rules/inventory/packing.ts";
import { sellingPrice } from "../../../rules/inventory/prices.ts";
import { hasUse } from "../../abilities/item-text.ts";
import { itemRow, type ItemRow } from "../actor/details.ts";
import { bySort } from "../actor/item-clicks.ts";
import { lightView } from "./light-view.ts";
import { isGone } from "../../../data/item/lent.ts";

export type InventorySection = Record<"carry" | "label" | "empty" | "warning", string> & { rows: ItemRow[] };

export const ORDERS = ["manual", "name", "type", "bulk", "price"] as const;

/** How one user is looking at one inventory. None of it is stored. */
export interface Browsing {
  search: string;
  order: (typeof ORDERS)[number];
  readonly folded: Set<string>;
}

/** One list for each way of carrying, with what is packed under its container. */
export function sectionsView(actor: Holder, { search, order, folded }: Browsing): InventorySection[] {
  const { placements } = actor.system;
  const ruleset = rulesetFor(actor);
  const filled = fillings(ruleset.load, burdensOf(actor.items), placements);
  const sought = plainText(search);
  const found = new Set<string>();
  const inside = new Map<string | null, PhysicalItem[]>();
  const hundredths = new Map<string, number>();
  const withContents = (id: string | null): number => (hundredths.get(id ?? "") ?? 0) / 100;

  for (const item of physicalItems(actor)) {
    if (isGone(item as Item.Implementation)) continue;
    const id = item.id ?? "";
    const chain = [id, ...containersAround(placements, id)];
    const parent = chain[1] ?? null;
    if (!inside.get(parent)?.push(item)) inside.set(parent, [item]);
    const own = Math.round((placements.get(id)?.bulk ?? 0) * 100);
    const isFound = sought !== "" && plainText(item.name).includes(sought);
    for (const each of chain) {
      hundredths.set(each, (hundredths.get(each) ?? 0) + own);
      if (isFound) found.add(each);
    }
  }

  const rank = {
    manual: bySort,
    name: () => 0,
    type: (a, b) => PHYSICAL_TYPES.indexOf(a.type) - PHYSICAL_TYPES.indexOf(b.type),
    bulk: (a, b) => withContents(b.id) - withContents(a.id),
    price: (a, b) => b.system.price - a.system.price,
  } satisfies Record<Browsing["order"], (a: PhysicalItem, b: PhysicalItem) => number>;

  const rows = (items: PhysicalItem[], depth: number): ItemRow[] =>
    items
      .filter(({ id }) => sought === "" || found.has(id ?? ""))
      .sort((a, b) => rank[order](a, b) || a.name.localeCompare(b.name))
      .flatMap((item) => {
        const id = item.id ?? "";
        const contents = inside.get(id) ?? [];
        const isFolded = sought === "" && folded.has(id);
        const row = {
          ...itemRow(item, ruleset),
          ...(item.isType("container") && { summary: fillText(filled.get(id) ?? 0, item.system.capacity) }),
          quantity: item.system.quantity,
          // A closed container stands for all that is in it, so that the rows on show still add up.
          bulk: isFolded ? withContents(id) : placements.get(id)?.bulk,
          depth: Math.min(depth, DEPTH_LIMIT),
          ...(actor.isLoot() && isMerchant(actor) && shelfView(actor, item)),
          usable: hasUse(item),
          ...lightView(item),
          fold: contents.length > 0 && { open: !isFolded },
        };
        return isFolded || contents.length === 0 ? [row] : [row, ...rows(contents, depth + 1)];
      });

  return (actor.isLoot() ? (["carried"] as const) : CARRY_STATES).map((carry) => {
    const outermost = (inside.get(null) ?? []).filter(({ id }) => placements.get(id ?? "")?.carry === carry);
    const kind = actor.isLoot() ? "loot" : carry;
    return {
      carry,
      label: actor.isLoot()
        ? t(isMerchant(actor) ? "Shop.stock" : "Inventory.contents")
        : t(`Inventory.carry.${carry}`),
      empty: t(`Inventory.empty.${sought ? "search" : kind}`),
      warning: carry === "equipped" ? handsWarning(outermost) : "",
      rows: rows(outermost, 0),
    };
  });
}

function shelfView(merchant: LootActor, item: PhysicalItem): { isEndless: boolean; price: number; isForSale: boolean } {
  const isEndless = merchant.system.isEndless(item.id);
  const price = sellingPrice(merchant.system.shop, stacksIn(isEndless ? copiedParcel(item, 1) : parcelOf(item, 1)));
  return { isEndless, price, isForSale: (price > 0 || merchant.isOwner) && (isEndless || item.system.quantity > 0) };
}

function handsWarning(inUse: readonly Item.Implementation[]): string {
  const hands = inUse.reduce((sum, item) => sum + handsFor(item), 0);
  return hands > 2 ? t("Inventory.tooManyHands", { hands }) : "";
}

function handsFor(item: Item.Implementation): number {
  if (item.isType("weapon") && !item.system.natural) return item.system.hands === "two" ? 2 : 1;
  return item.isType("armor") && item.system.kind === "shield" && !item.system.natural ? 1 : 0;
}

function fillText(filled: number, capacity: number | null): string {
  return capacity === null ? t("Inventory.holds", { filled }) : t("Inventory.holdsOf", { filled, capacity });
}
