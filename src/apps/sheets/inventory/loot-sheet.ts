import type { LootActor } from "../../../data/types.ts";
import { moneyText, t, term } from "../../../i18n.ts";
import { requireSaved, requireNumber } from "../../../play/base/checks.ts";
import { publicName } from "../../../play/base/names.ts";
import { isMerchant, mayTradeWith, requireHeld, rulesetFor, requireHolder } from "../../../play/inventory/holders.ts";
import { highestRate, MARKUP_RANGE, RATE_RANGE, STARTING_PURSE } from "../../../rules/inventory/prices.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { SYSTEM_ID } from "../../../settings.ts";
import { actions, dataOf } from "../../base/clicks.ts";
import { checkField, nameField, numberField, type Field, type FieldValue } from "../../base/fields.ts";
import { richTextView } from "../../base/rich-text.ts";
import { part, type Part } from "../../base/templates.ts";
import type { RenderOptions } from "../../base/window.ts";
import { finder } from "../../finder/open.ts";
import { itemAt } from "../actor/item-clicks.ts";
import { askToSellSeveral, sellable } from "./ask-several.ts";
import { askToShare, takeEverything, taker } from "./ask-transfer.ts";
import { INVENTORY_PART, InventorySheet } from "./inventory-sheet.ts";
import { inventoryView } from "./inventory-view.ts";
import { parcelNote } from "./parcel-text.ts";
import { actingAs } from "./receivers.ts";
import { askToTrade } from "./trade-dialog.ts";

const PURSE_PATH = `flags.${SYSTEM_ID}.startingPurse`;

export class LootSheet extends InventorySheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-loot"],
    position: { width: 540, height: 680 },
    actions: actions<LootSheet>({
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
    }),
  };

  static override PARTS = {
    header: part("inventory/loot", "base/control", "base/field", "base/title", "base/portrait"),
    inventory: INVENTORY_PART,
    selling: part("inventory/selling"),
    description: part("inventory/loot-description", "base/rich-text"),
  };

  #stopFollowing: (() => void) | undefined;

  get loot(): LootActor {
    return this.document as LootActor;
  }

  override get title(): string {
    return isMerchant(this.loot) ? t("Shop.title", { name: this.loot.name }) : super.title;
  }

  get #showsContents(): boolean {
    return this.document.visible && !this.document.limited;
  }

  override async saveField(name: string, value: FieldValue): Promise<unknown> {
    const { markup, rate } = this.loot.system.shop;
    // A merchant never pays more than it asks, and its terms say so too.
    if (name === "system.shop.rate") requireNumber(value, { ...RATE_RANGE, max: highestRate(markup) }, t("Shop.rate"));
    if (name === "system.shop.markup" && rate > highestRate(Number(value))) {
      const shop = { markup: Number(value), rate: highestRate(Number(value)) };
      return requireSaved(await this.loot.update({ system: { shop } }));
    }
    if (name !== "system.shop.endless") return super.saveField(name, value);
    // The exceptions were to the other kind of stock.
    return requireSaved(await this.loot.update({ system: { shop: { endless: value === true, exceptions: [] } } }));
  }

  /** A merchant's sheet also lists the customer's goods, of which Foundry tells it nothing. */
  protected override async _onFirstRender(...args: Parameters<InventorySheet["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    const redraw = foundry.utils.debounce(() => void this.render({ parts: ["selling"] }), 20);
    const follow = (): unknown => isMerchant(this.loot) && redraw();
    const names = ["updateActor", "createItem", "updateItem", "deleteItem", "controlToken"] as const;
    for (const name of names) Hooks.on(name, follow);
    this.#stopFollowing = () => names.forEach((name) => Hooks.off(name, follow));
  }

  /** Foundry renames a window only when its document's name changes. */
  protected override _configureRenderOptions(options: RenderOptions): void {
    super._configureRenderOptions(options);
    options.window = { ...options.window, title: this.title };
  }

  protected override _onClose(...args: Parameters<InventorySheet["_onClose"]>): void {
    super._onClose(...args);
    this.#stopFollowing?.();
  }

  protected override _configureRenderParts(options: RenderOptions): Record<string, Part> {
    const parts = super._configureRenderParts(options);
    if (!this.#showsContents) delete parts.inventory;
    if (!this.isEditable && !this.loot.system.description) delete parts.description;
    return parts;
  }

  protected override async _preparePartContext(partId: string, shared: object): Promise<object> {
    const context = await super._preparePartContext(partId, shared);
    const { loot: actor, isEditable: editable } = this;
    if (partId === "inventory") return { ...context, ...inventoryView(actor, this.browsing) };
    if (partId === "selling") return { ...context, selling: sellingView(actor) };
    if (partId === "description") {
      return {
        ...context,
        ...(await richTextView(actor, { name: "system.description", label: t("Item.description"), editable })),
      };
    }
    const state = game.user.isGM ? (isOpen(actor) ? "open" : "closed") : this.#showsContents ? "yours" : "shut";
    return {
      ...context,
      name: nameField(actor),
      kind: t(isMerchant(actor) ? `Shop.state.${state}` : `Loot.state.${state}`),
      takeable: this.#showsContents && !actor.pack && !isMerchant(actor),
      isMerchant: isMerchant(actor),
      browsable: mayTradeWith(actor) && !actor.pack,
      terms: editable && isMerchant(actor) && termFields(actor),
      split: t("Loot.split", { money: term(rulesetFor(actor), "money") }),
      door: game.user.isGM && editable && { open: isOpen(actor) },
    };
  }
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
