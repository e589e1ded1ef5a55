import { physicalItems } from "../../../data/actor/at-hand.ts";
import type { LootActor } from "../../../data/types.ts";
import { moneyText, t, term } from "../../../i18n.ts";
import { requireSaved } from "../../../play/base/checks.ts";
import { publicName } from "../../../play/base/names.ts";
import { parcelOf, stacksIn } from "../../../play/inventory/delivery.ts";
import { isMerchant, mayTradeWith, requireHeld, rulesetFor } from "../../../play/inventory/holders.ts";
import { buyingPrice, MARKUP_RANGE, RATE_RANGE } from "../../../rules/inventory/prices.ts";
import { actions, dataOf } from "../../base/clicks.ts";
import { checkField, nameField, numberField, type Field, type FieldValue } from "../../base/fields.ts";
import { richTextView } from "../../base/rich-text.ts";
import { part, type Part } from "../../base/templates.ts";
import type { RenderOptions } from "../../base/window.ts";
import { finder } from "../../finder/open.ts";
import { bySort, itemAt } from "../actor/item-clicks.ts";
import { askToShare, takeEverything, taker } from "./ask-transfer.ts";
import { INVENTORY_PART, InventorySheet } from "./inventory-sheet.ts";
import { inventoryView } from "./inventory-view.ts";
import { actingAs } from "./receivers.ts";
import { askToTrade } from "./trade-dialog.ts";

export class LootSheet extends InventorySheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-loot"],
    position: { width: 540, height: 680 },
    actions: actions<LootSheet>({
      takeAll: ({ loot }) => takeEverything(loot),
      splitMoney: ({ loot }) => askToShare(loot),
      async buyItem(sheet, control) {
        const [item, buyer] = [itemAt(sheet, control), await taker()];
        if (buyer) await askToTrade(requireHeld(item), buyer);
      },
      browseShop: ({ loot }) => finder.openFinder({ merchant: loot }),
      sellItem: ({ loot }, control) => askToTrade(requireHeld(actingAs()?.items.get(dataOf(control, "choice"))), loot),
      async toggleMerchant({ loot }) {
        requireSaved(await loot.update({ system: { shop: { isMerchant: !isMerchant(loot) } } }));
      },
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

  get #showsContents(): boolean {
    return this.document.visible && !this.document.limited;
  }

  /** The exceptions were to the other kind of stock. */
  override async saveField(name: string, value: FieldValue): Promise<unknown> {
    if (name !== "system.shop.endless") return super.saveField(name, value);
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

function termFields({ system: { shop } }: LootActor): Field[] {
  return [
    numberField("system.shop.markup", t("Shop.markup"), shop.markup, MARKUP_RANGE),
    numberField("system.shop.rate", t("Shop.rate"), shop.rate, RATE_RANGE),
    checkField("system.shop.endless", t("Shop.endless"), shop.endless),
  ];
}

interface SellingView {
  title: string;
  purse: string;
  rows: { id: string | null; name: string; img: string | null; quantity: number; price: number }[];
}

/** What the merchant would pay for each stack of the actor that this user is playing. */
function sellingView(merchant: LootActor): SellingView | null {
  const customer = mayTradeWith(merchant) && !merchant.pack ? actingAs() : undefined;
  if (!customer) return null;
  const rows = physicalItems(customer)
    .toSorted(bySort)
    .map((item) => {
      const price = buyingPrice(merchant.system.shop, stacksIn(parcelOf(item)));
      return { id: item.id, name: item.name, img: item.img, quantity: item.system.quantity, price };
    });
  return {
    title: t("Shop.selling", { name: publicName(customer) }),
    purse: moneyText(rulesetFor(customer), customer.system.money),
    rows: rows.filter(({ price }) => price > 0),
  };
}

function isOpen({ ownership }: LootActor): boolean {
  return (ownership.default ?? 0) >= CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER;
}
