import { physicalItems } from "../../../data/actor/at-hand.ts";
import { packedCopy } from "../../../data/item/contents.ts";
import { isUnidentified } from "../../../data/item/disguise.ts";
import { canJoin } from "../../../data/item/likeness.ts";
import type { Holder, LootActor, PhysicalItem } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { idOf, requireSaved } from "../../../play/base/checks.ts";
import { publicName } from "../../../play/base/names.ts";
import { arrange, merge, setCarry, shiftQuantity } from "../../../play/inventory/actions.ts";
import { isMerchant, mayTakeFrom, requireHeld } from "../../../play/inventory/holders.ts";
import { identify } from "../../../play/inventory/identify.ts";
import { isAt, placeOf } from "../../../play/inventory/places.ts";
import { CARRY_STATES, type Carry } from "../../../rules/inventory/load.ts";
import { hasUse } from "../../abilities/item-text.ts";
import { openSheet } from "../../base/open-sheet.ts";
import { bySort, itemAt } from "../actor/item-clicks.ts";
import { activateItem } from "../item/activate-item.ts";
import { askToDelete, askToPack, askToSplit, containersFor } from "./ask-stack.ts";
import { askToGive, giveAsShown, take } from "./ask-transfer.ts";
import type { InventorySheet } from "./inventory-sheet.ts";
import { stepQuantity } from "./step-quantity.ts";
import { showMenu, type MenuEntry } from "./menu.ts";
import { partnersOf } from "./receivers.ts";

const CARRY_ICONS: Record<Carry, string> = { equipped: "hand-fist", carried: "suitcase", left: "house" };
import type { Browsing } from "./rows-view.ts";

type Entries = (MenuEntry | false | undefined)[];

function entry(key: string, icon: string, run: MenuEntry["run"]): MenuEntry {
  return { label: t(`Inventory.menu.${key}`), icon, run };
}

/** Everything that a drag can do, for keyboard and touch. */
export async function showRowMenu(sheet: InventorySheet, button: HTMLElement, { order }: Browsing): Promise<void> {
  const found = itemAt(sheet, button);
  const open = entry("open", "book-open", () => openSheet(found));
  if (found?.pack) return showMenu(sheet.element, button, [open]);
  const item = requireHeld(found);
  const { actor } = item;
  const { isEditable } = sheet;
  const entries: Entries = [
    isEditable && hasUse(item) && entry("use", "hand-sparkles", (event) => activateItem(item, event)),
    ...(actor.isLoot() && mayTakeFrom(actor) ? taking(item) : []),
    isEditable && actor.isLoot() && isMerchant(actor) && endlessEntry(actor, item),
    ...(isEditable ? placing(actor, item) : []),
    ...partnersOf(actor).map((to) => ({
      label: t("Companion.give", { name: publicName(to) }),
      icon: "hand-holding",
      run: () => giveAsShown(item, to),
    })),
    mayTakeFrom(actor) && entry("give", "hand-holding", () => askToGive(item)),
    ...(isEditable ? stacking(actor, item) : []),
    ...(isEditable && order === "manual" ? sorting(actor, item) : []),
    open,
    game.user.isGM && isUnidentified(item) && entry("identify", "eye", () => identify(item)),
    game.user.isGM && entry("toSidebar", "copy", () => copyToSidebar(item)),
    isEditable && entry("delete", "trash", (event) => askToDelete(item, event.shiftKey)),
  ];
  await showMenu(
    sheet.element,
    button,
    entries.filter((each) => !!each),
  );
}

function taking(item: PhysicalItem): Entries {
  return [
    entry("take", "hand", () => take(item, false)),
    item.system.quantity > 1 && entry("takeSome", "hand", () => take(item, true)),
  ];
}

function endlessEntry(merchant: LootActor, item: PhysicalItem): MenuEntry {
  return entry(merchant.system.isEndless(item.id) ? "counted" : "endless", "infinity", async () => {
    const listed = merchant.system.shop.exceptions.filter((id) => merchant.items.has(id));
    const others = listed.filter((id) => id !== item.id);
    const exceptions = others.length < listed.length ? others : [...listed, idOf(item)];
    requireSaved(await merchant.update({ system: { shop: { exceptions } } }));
  });
}

function placing(actor: Holder, item: PhysicalItem): Entries {
  const isPacked = placeOf(actor, item).container !== null;
  const states = (actor.isLoot() ? (["carried"] as const) : CARRY_STATES)
    .filter((carry) => !isAt(actor, item, { container: null, carry }))
    .map((carry) =>
      entry(isPacked && carry === "carried" ? "unpack" : carry, CARRY_ICONS[carry], () => setCarry(item, carry)),
    );
  return [...states, containersFor(item).length > 0 && entry("pack", "box-open", () => askToPack(item))];
}

function stacking(actor: Holder, item: PhysicalItem): Entries {
  const { quantity } = item.system;
  const like = physicalItems(actor).filter((other) => canJoin(item, other));
  const stack = like.find((other) => isAt(actor, other, placeOf(actor, item))) ?? like[0];
  return [
    entry("more", "plus", () => stepQuantity(item, 1)),
    quantity > 0 && entry("fewer", "minus", () => shiftQuantity(item, -1)),
    quantity > 1 && entry("split", "scissors", () => askToSplit(item)),
    stack && entry("merge", "layer-group", () => merge(item, stack)),
  ];
}

function sorting(actor: Holder, item: PhysicalItem): Entries {
  const place = placeOf(actor, item);
  const row = physicalItems(actor)
    .filter((other) => isAt(actor, other, place))
    .sort(bySort);
  return [false, true].map((after) => {
    const id = row[row.indexOf(item) + (after ? 1 : -1)]?.id;
    const way = after ? "down" : "up";
    return !!id && entry(way, `arrow-${way}`, () => arrange(item, { beside: { id, after } }));
  });
}

async function copyToSidebar(item: PhysicalItem): Promise<void> {
  await openSheet(requireSaved(await Item.implementation.create(packedCopy(item).toObject())));
}
