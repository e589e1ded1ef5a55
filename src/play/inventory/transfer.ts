import type { Holder, PhysicalItem } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { spentWithout, type UsesSpent } from "../../rules/inventory/stack-uses.ts";
import { LIMITS } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { nameFor } from "../base/names.ts";
import type { Transaction } from "../changes/transaction.ts";
import { burdensAfter, type Delivery, type Stack } from "./delivery.ts";
import { isMerchant, rulesetFor } from "./holders.ts";
import { checkPacking } from "./places.ts";

/** Every move of items goes through here. It adds a delivery to the receiver, and takes it from whichever actor has it now. */
export function planTransfer(transaction: Transaction, to: Holder, delivery: Delivery, { isCopy = false } = {}): void {
  checkPacking(to, burdensAfter(to, delivery));
  for (const stack of delivery.stacks) {
    if (stack.isNew) transaction.create("Item", to, stack.id, stackData(to, stack));
    else transaction.update(stack.item, { system: { quantity: stack.quantity, usesSpent: stack.usesSpent } });
  }
  if (!isCopy) takeFromGivers(transaction, delivery.routes);
}

export function takeFromGivers(
  transaction: Transaction,
  routes: readonly { item: PhysicalItem; amount: number; staysEmpty?: boolean | undefined }[],
): void {
  const left = new Map<PhysicalItem, { quantity: number; usesSpent: UsesSpent }>();
  for (const { item, amount } of routes) {
    const stack = left.get(item) ?? item.system;
    left.set(item, { quantity: stack.quantity - amount, usesSpent: spentWithout(amount, stack) });
  }
  const staying = new Set(routes.filter(({ staysEmpty }) => staysEmpty).map(({ item }) => item));
  for (const [item, system] of left) {
    if (system.quantity > 0 || staying.has(item)) transaction.update(item, { system });
    else transaction.delete(item);
  }
}

/** A negative amount is a payment. */
export function planMoney(transaction: Transaction, actor: Holder, amount: number): void {
  if (amount === 0) return;
  const money = transaction.planned(actor, "system.money", actor.system.money) + amount;
  const [name, unit] = [nameFor(actor, transaction.sender), term(rulesetFor(actor), "money")];
  if (money < 0) throw new Refusal("cannotPay", { name, pool: unit, cost: -amount });
  if (money > LIMITS.money.max) throw new Refusal("tooRich", { name, money: unit });
  transaction.update(actor, { system: { money } });
}

export function countsMoney(actor: Holder): boolean {
  return !(actor.isLoot() && isMerchant(actor) && actor.system.shop.endless);
}

/** Moves the money of a trade. An endless shop's is not counted, and what is paid to nobody is gone. */
export function planPayment(transaction: Transaction, payer: Holder | null, payee: Holder | null, price: number): void {
  if (payer && countsMoney(payer)) planMoney(transaction, payer, -price);
  if (payee && countsMoney(payee)) planMoney(transaction, payee, price);
}

/** The one sword that an endless shop has bought does not become a supply of them. */
export function keepCounted(transaction: Transaction, receiver: Holder, delivery: Delivery): void {
  planSupplies(transaction, receiver, delivery, () => false);
}

/** Stores which of a merchant's new stacks are endless. The others are counted. */
export function planSupplies(
  transaction: Transaction,
  receiver: Holder,
  { stacks }: Delivery,
  isEndless: (stack: Stack) => boolean,
): void {
  if (!receiver.isLoot() || !isMerchant(receiver)) return;
  const { endless, exceptions: listed } = receiver.system.shop;
  const arrived = stacks.filter((stack) => stack.isNew && isEndless(stack) !== endless).map(({ id }) => id);
  const exceptions = [...listed.filter((id) => receiver.items.has(id)), ...arrived];
  if (exceptions.join() !== listed.join()) transaction.update(receiver, { system: { shop: { exceptions } } });
}

export function isSupply({ actor, id }: PhysicalItem): boolean {
  return actor?.isLoot() === true && actor.system.isEndless(id);
}

/** The data of a new stack. One that arrives from elsewhere is sorted last. */
export function stackData(to: Holder, { id, item, quantity, usesSpent, container, carry }: Stack): object {
  const data = copyData(item);
  const system = {
    ...data.system,
    quantity,
    usesSpent,
    container,
    carry,
    ...(item.type === "container" && { contents: [] }),
  };
  const sort = container || item.actor === to ? item.sort : Math.max(0, ...to.items.map((other) => other.sort));
  return { ...data, _id: id, folder: null, sort, system };
}

/** A copy from a compendium remembers where it came from. */
export function copyData(item: Item.Implementation): Item.CreateData & { system: object } {
  return (item.pack ? game.items.fromCompendium(item as Item.Stored) : item.toObject()) as ReturnType<typeof copyData>;
}
