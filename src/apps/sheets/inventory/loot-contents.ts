import type { LootActor } from "../../../data/types.ts";
import { moneyText, t, term } from "../../../i18n.ts";
import { requireSaved, requireNumber } from "../../../play/base/checks.ts";
import { shiftNumber, type Shift } from "../../../play/inventory/shift-number.ts";
import { publicName } from "../../../play/base/names.ts";
import { isMerchant, mayTradeWith, requireHeld, rulesetFor, requireHolder } from "../../../play/inventory/holders.ts";
import { highestRate, MARKUP_RANGE, RATE_RANGE, STARTING_PURSE } from "../../../rules/inventory/prices.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { SYSTEM_ID } from "../../../settings.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { checkField, nameField, numberField, type Field, type FieldValue } from "../../base/fields.ts";
import { richTextView } from "../../base/rich-text.ts";
import { clicksOn, type SheetContents } from "../../base/sheet-contents.ts";
import { savePath, shiftPath } from "../../base/sheet.ts";
import { finder } from "../../finder/open.ts";
import { itemAt } from "../actor/item-clicks.ts";
import { askToSellSeveral, sellable } from "./ask-several.ts";
import { askToShare, takeEverything, taker } from "./ask-transfer.ts";
import { inventoryContents } from "./inventory-contents.ts";
import type { LootSheet } from "./loot-sheet.ts";
import { parcelNote } from "./parcel-text.ts";
import { actingAs } from "./receivers.ts";
import { askToTrade } from "./trade-dialog.ts";

const PURSE_PATH = `flags.${SYSTEM_ID}.startingPurse`;

const LOOT_CLICKS: Record<string, Click<LootSheet>> = {
  takeAll: ({ loot }) => takeEverything(loot),
  splitMoney: ({ loot }) => askToShare(loot),
  async buyItem(sheet, control) {
    const [item, buyer] = [itemAt(sheet, control), await taker()];
    if (!item) throw new Refusal("shop.gone", { name: publicName(sheet.loot) });
    if (buyer) await askToTrade(item, buyer);
  },
  browseShop: ({ loot }) => finder.openFinder({ merchant: loot }),
  sellItem: ({ loot }, control) => askToTrade(requireHeld(actingAs()?.items.get(dataOf(control, "choice"))), loot),
  sellSeveral: ({ loot }) => askToSellSeveral(loot, requireHolder(actingAs())),
  toggleMerchant: ({ loot }) => toggleMerchant(loot),
  async toggleOpen({ loot }) {
    const { LIMITED, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
    requireSaved(await loot.update({ ownership: { default: isOpen(loot) ? LIMITED : OBSERVER } }));
  },
};

export function lootContents(sheet: LootSheet): SheetContents {
  const inventory = inventoryContents(sheet);
  return {
    ...inventory,
    clicks: { ...inventory.clicks, ...clicksOn(sheet, LOOT_CLICKS) },
    partView: (partId, context) =>
      partId === "inventory" ? inventory.partView(partId, context) : partView(sheet, partId),
    saveField: (name, value) => saveField(sheet.loot, name, value),
    shiftField: (shift) => shiftField(sheet.loot, shift),
  };
}

/** The share that a merchant pays is changed from the one that is shown, and no further than what it asks. */
function shiftField(loot: LootActor, shift: Shift): Promise<unknown> {
  if (shift.path !== "system.shop.rate") return shiftPath(loot, shift);
  const { markup, rate } = loot.system.shop;
  const max = highestRate(markup);
  return shiftNumber(loot, { ...shift, step: shift.step - Math.max(rate - max, 0), range: { ...RATE_RANGE, max } });
}

async function saveField(loot: LootActor, name: string, value: FieldValue): Promise<unknown> {
  const { markup, rate } = loot.system.shop;
  // A merchant never pays more than it asks, and its terms say so too.
  if (name === "system.shop.rate") requireNumber(value, { ...RATE_RANGE, max: highestRate(markup) }, t("Shop.rate"));
  if (name === "system.shop.markup" && rate > highestRate(Number(value))) {
    const shop = { markup: Number(value), rate: highestRate(Number(value)) };
    return requireSaved(await loot.update({ system: { shop } }));
  }
  if (name !== "system.shop.endless") return savePath(loot, name, value);
  // The exceptions were to the other kind of stock.
  return requireSaved(await loot.update({ system: { shop: { endless: value === true, exceptions: [] } } }));
}

async function partView({ loot: actor, isEditable: editable, showsItems }: LootSheet, partId: string): Promise<object> {
  if (partId === "selling") return { selling: sellingView(actor) };
  if (partId === "description")
    return richTextView(actor, { name: "system.description", label: t("Item.description"), editable });
  const state = game.user.isGM ? (isOpen(actor) ? "open" : "closed") : showsItems ? "yours" : "shut";
  return {
    name: nameField(actor),
    kind: t(isMerchant(actor) ? `Shop.state.${state}` : `Loot.state.${state}`),
    takeable: showsItems && !actor.pack && !isMerchant(actor),
    isMerchant: isMerchant(actor),
    browsable: mayTradeWith(actor) && !actor.pack,
    terms: editable && isMerchant(actor) && termFields(actor),
    split: t("Loot.split", { money: term(rulesetFor(actor), "money") }),
    door: game.user.isGM && editable && { open: isOpen(actor) },
  };
}

/** A merchant with no money could buy nothing, so it gets a purse. That goes again if it is as it came. */
async function toggleMerchant(loot: LootActor): Promise<void> {
  const [opens, { money }] = [!isMerchant(loot), loot.system];
  const getsPurse = opens && money === 0;
  const losesPurse = !opens && money === STARTING_PURSE && foundry.utils.getProperty(loot, PURSE_PATH) === true;
  const changes: Record<string, unknown> = { "system.shop.isMerchant": opens, [PURSE_PATH]: getsPurse };
  if (getsPurse || losesPurse) changes["system.money"] = getsPurse ? STARTING_PURSE : 0;
  requireSaved(await loot.update(changes));
}

function termFields({ system: { shop } }: LootActor): Field[] {
  return [
    numberField("system.shop.markup", t("Shop.markup"), shop.markup, MARKUP_RANGE),
    numberField("system.shop.rate", t("Shop.rate"), Math.min(shop.rate, highestRate(shop.markup)), RATE_RANGE),
    checkField("system.shop.endless", t("Shop.endless"), shop.endless),
  ];
}

interface SellingView {
  title: string;
  purse: string;
  rows: { id: string | null; name: string; note: string; img: string | null; quantity: number; price: number }[];
}

/** What the merchant would pay for each stack of the actor that this user is playing. */
function sellingView(merchant: LootActor): SellingView | null {
  const customer = mayTradeWith(merchant) && !merchant.pack ? actingAs() : undefined;
  if (!customer) return null;
  const rows = sellable(merchant, customer).map(({ parcel, price }) => {
    const { id, name, img } = parcel.item;
    return { id, name, img, note: parcelNote(parcel), quantity: parcel.quantity, price };
  });
  return {
    title: t("Shop.selling", { name: publicName(customer) }),
    purse: moneyText(rulesetFor(customer), customer.system.money),
    rows,
  };
}

function isOpen({ ownership }: LootActor): boolean {
  return (ownership.default ?? 0) >= CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER;
}
