import { contentsOf } from "../../../data/item/contents.ts";
import type { Holder, PhysicalItem } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { pay } from "../../../play/inventory/actions.ts";
import { rulesetFor } from "../../../play/inventory/holders.ts";

type BillView = Record<"goods" | "price" | "short", string>;

export const bills = new WeakMap<Actor.Implementation, Bill>();

/** What one user has dropped from a compendium and may still pay for. It lasts until a reload. */
export class Bill {
  #unpaid: { name: string; cost: number }[] = [];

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

  /** For a strip at the foot of the sheet, whatever tab is open. Null if nothing is owed. */
  get view(): BillView | null {
    const cost = this.#cost;
    if (cost === 0) return null;
    const missing = cost - this.buyer.system.money;
    return {
      goods: this.#unpaid.map(({ name }) => name).join(", "),
      price: t("Inventory.bill.price", { cost, money: term(rulesetFor(this.buyer), "money") }),
      short: missing > 0 ? t("Inventory.bill.short", { missing }) : "",
    };
  }

  get #cost(): number {
    return this.#unpaid.reduce((sum, { cost }) => sum + cost, 0);
  }
}
