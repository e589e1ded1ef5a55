import { contentsOf } from "../../../data/item/contents.ts";
import type { Holder, PhysicalItem } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { pay } from "../../../play/inventory/actions.ts";
import { rulesetFor } from "../../../play/inventory/holders.ts";
import { templatePath } from "../../base/templates.ts";

/** What one user has dropped from a compendium and may still pay for. It lasts until a reload. */
export class Bill {
  #unpaid: { name: string; cost: number }[] = [];
  #drawn = "";

  constructor(private readonly buyer: Holder) {}

  /** A price is that of one piece, and a container's contents cost their own. */
  add(item: PhysicalItem, quantity = item.system.quantity): void {
    const inside = contentsOf(item).reduce((sum, { system }) => sum + system.price * system.quantity, 0);
    const cost = item.system.price * quantity + inside;
    if (cost > 0) this.#unpaid.push({ name: quantity === 1 ? item.name : `${item.name} ×${quantity}`, cost });
  }

  dismiss(): void {
    this.#unpaid = [];
  }

  /** The bill is cleared first, so that a second click finds nothing to pay. */
  async pay(): Promise<void> {
    const cost = this.#cost;
    const paying = this.#unpaid.splice(0);
    if (cost === 0) return;
    await pay(this.buyer, cost).catch((error: unknown) => {
      this.#unpaid.unshift(...paying);
      throw error;
    });
  }

  /** A strip at the foot of the sheet, whatever tab is open. */
  async draw(sheet: HTMLElement): Promise<void> {
    const cost = this.#cost;
    const missing = cost - this.buyer.system.money;
    const view = {
      goods: this.#unpaid.map(({ name }) => name).join(", "),
      price: t("Inventory.bill.price", { cost, money: term(rulesetFor(this.buyer), "money") }),
      short: missing > 0 ? t("Inventory.bill.short", { missing }) : "",
    };
    const html = await foundry.applications.handlebars.renderTemplate(templatePath("inventory/bill"), view);
    const strip = sheet.querySelector(".rs-bill");
    if (strip && html === this.#drawn) return;
    this.#drawn = html;
    strip?.remove();
    if (cost > 0) sheet.querySelector(".window-content")?.insertAdjacentHTML("beforeend", html);
  }

  get #cost(): number {
    return this.#unpaid.reduce((sum, { cost }) => sum + cost, 0);
  }
}
