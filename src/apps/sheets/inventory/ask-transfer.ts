import { actorAt } from "../../../data/card/card-actors.ts";
import type { Holder, PhysicalItem } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { requireAsShown } from "../../../play/commands/shown.ts";
import { give, giveMoney, splitMoney, takeAll } from "../../../play/inventory/actions.ts";
import { goodsOf, parcelOf } from "../../../play/inventory/delivery.ts";
import { requireHeld, requireHolder, rulesetFor } from "../../../play/inventory/holders.ts";
import { sameItemOn } from "../../../play/inventory/meant-holders.ts";
import type { Place } from "../../../rules/inventory/packing.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { checkField, selectField, type Field } from "../../base/fields.ts";
import { holderMeant } from "../../canvas/meant-actors.ts";
import { ask } from "../../dialogs/question.ts";
import { askQuantity, choose, quantityField } from "./ask-stack.ts";
import { actingAs, party, receiverOptions, receivers } from "./receivers.ts";

/** Hands over a stack as this user sees it now. It is refused if more has been added to it, or packed in it, by then. */
export async function giveAsShown(
  item: Item.Implementation,
  to: Actor.Implementation,
  quantity?: number,
  place?: Place,
): Promise<void> {
  await give(item, to, quantity, { place, shown: { goods: goodsOf([parcelOf(requireHeld(item), quantity)]) } });
}

export async function askToGive(shown: PhysicalItem): Promise<void> {
  const giver = shown.actor && (await holderMeant(shown.actor));
  if (!giver) return;
  const item = requireHeld(sameItemOn(giver, shown));
  const { name, actor, system } = item;
  const asked = await askWhom(t("Inventory.ask.give", { name }), actor, system.quantity, (value) =>
    system.quantity > 1 ? [quantityField(value, system.quantity)] : [],
  );
  if (asked) await giveAsShown(item, asked.to, asked.quantity || undefined);
}

export async function askToGiveMoney(subject: Actor.Implementation): Promise<void> {
  const meant = await holderMeant(subject);
  if (!meant) return;
  const from = requireHolder(meant);
  const money = term(rulesetFor(from), "money");
  const max = from.system.money;
  if (max === 0) throw new Refusal("cannotPay", { name: from.name, pool: money, cost: 1 });
  const asked = await askWhom(t("Inventory.giveMoney", { money }), from, 1, (value) => [
    { ...quantityField(value, max), label: money },
  ]);
  if (asked) await giveMoney(from, asked.to, asked.quantity);
}

export async function askToShare(subject: Holder): Promise<void> {
  const meant = await holderMeant(subject);
  if (!meant) return;
  const from = requireHolder(meant);
  const members = party();
  const options = receiverOptions(members);
  const money = term(rulesetFor(from), "money");
  const chosen = (values: Record<string, boolean>): Holder[] => members.filter((_, index) => values[`member${index}`]);
  let purse = from.system.money;
  const among = await ask({
    title: t("Loot.split", { money }),
    text() {
      purse = from.system.money;
      return t("Loot.splitHint", { money, amount: purse });
    },
    verb: t("Inventory.ask.splitVerb"),
    values: Object.fromEntries(members.map((_, index) => [`member${index}`, true])),
    fields: (values) =>
      options.map(({ label }, index) => checkField(`member${index}`, label, values[`member${index}`] ?? false)),
    answer(values) {
      if (chosen(values).length === 0) throw new Refusal("noReceiver");
      requireAsShown({ purse }, { purse: from.system.money });
      return chosen(values);
    },
  });
  if (among) await splitMoney(from, among, { shown: { purse } });
}

export async function take(item: Item.Implementation, asksQuantity: boolean): Promise<void> {
  const to = await taker();
  const quantity = to && asksQuantity ? await askQuantity(item) : undefined;
  if (to && quantity !== null) await give(item, to, quantity);
}

export async function takeEverything(from: Holder): Promise<void> {
  const to = await taker();
  if (to) await takeAll(from, to);
}

export async function chooseOwn(title: string, suits: (actor: Holder) => boolean = () => true): Promise<Holder | null> {
  const options = receiverOptions(receivers(null).filter((actor) => actor.isOwner && suits(actor)));
  const uuid = options.length === 1 ? options[0]?.value : await choose(title, t("Inventory.ask.to"), options);
  return uuid ? requireHolder(actorAt(uuid)) : null;
}

function askWhom(
  title: string,
  from: Actor.Implementation | null,
  quantity: number,
  extra: (quantity: number) => Field[],
): Promise<{ to: Holder; quantity: number } | null> {
  const options = receiverOptions(receivers(from));
  return ask({
    title,
    verb: t("Inventory.ask.giveVerb"),
    values: { to: options[0]?.value ?? "", quantity },
    fields: (values) => [selectField("to", t("Inventory.ask.to"), values.to, options), ...extra(values.quantity)],
    answer: (values) => ({ to: requireHolder(actorAt(values.to)), quantity: values.quantity }),
  });
}

export async function taker(): Promise<Holder | null> {
  return actingAs() ?? chooseOwn(t("Loot.whoTakes"), (actor) => !actor.isLoot());
}
