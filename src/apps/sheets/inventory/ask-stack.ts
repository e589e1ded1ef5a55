import { physicalItems } from "../../../data/actor/at-hand.ts";
import { contentsOf } from "../../../data/item/contents.ts";
import { isOriginType } from "../../../data/item/origin.ts";
import type { PhysicalItem } from "../../../data/types.ts";
import { counted, t } from "../../../i18n.ts";
import { discard, pack, split } from "../../../play/inventory/actions.ts";
import { goodsOf, parcelOf } from "../../../play/inventory/delivery.ts";
import { requireHeld } from "../../../play/inventory/holders.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { checkField, numberedIfAlike, numberField, selectField, type Field } from "../../base/fields.ts";
import { ask, confirmDeletion, confirm } from "../../dialogs/question.ts";

export function quantityField(value: number, max: number): Field {
  return numberField("quantity", t("Item.FIELDS.quantity.label"), value, { min: 1, max });
}

/** Undefined for all of it, without asking if there is only one. Null if the user thinks better of it. */
export async function askQuantity(subject: Item.Implementation): Promise<number | undefined | null> {
  if (!subject.isPhysical()) return undefined;
  const { name, actor, pack: compendium, system } = subject as PhysicalItem;
  const max = actor && !compendium ? system.quantity : LIMITS.quantity.max;
  if (max < 2) return undefined;
  return ask({
    title: t("Inventory.ask.howMany", { name }),
    verb: t("Inventory.ask.confirm"),
    values: { quantity: 1 },
    fields: ({ quantity }) => [quantityField(quantity, max)],
    answer: ({ quantity }) => quantity,
  });
}

export async function askToSplit(item: PhysicalItem): Promise<void> {
  const { name, system } = item;
  const quantity = await ask({
    title: t("Inventory.ask.split", { name }),
    text: t("Inventory.ask.splitHint", { count: system.quantity }),
    verb: t("Inventory.ask.splitVerb"),
    values: { quantity: Math.floor(system.quantity / 2) },
    fields: (values) => [quantityField(values.quantity, system.quantity - 1)],
    answer: (values) => values.quantity,
  });
  if (quantity !== null) await split(item, quantity);
}

export async function askToPack(item: PhysicalItem): Promise<void> {
  const options = numberedIfAlike(
    containersFor(item).map((container) => {
      const inside = contentsOf(container).map(({ name }) => name);
      const hint = inside.slice(0, 2).join(", ") + (inside.length > 2 ? "…" : "");
      return { value: container.id ?? "", label: hint ? `${container.name} (${hint})` : container.name };
    }),
  );
  const id =
    options.length === 1
      ? options[0]?.value
      : await choose(t("Inventory.ask.pack", { name: item.name }), t("Inventory.ask.container"), options);
  const container = item.actor?.items.get(id ?? "");
  if (container) await pack(item, container);
}

export function containersFor(item: PhysicalItem): PhysicalItem[] {
  const barred = new Set([item, ...contentsOf(item)]);
  return physicalItems(requireHeld(item).actor).filter(
    (other) => other.type === "container" && !barred.has(other) && other.id !== item.system.container,
  );
}

export async function askToDelete(item: Item.Implementation, unasked = false): Promise<void> {
  const { name } = item;
  const count = contentsOf(item).length;
  const shown = item.isPhysical() ? { goods: goodsOf([parcelOf(item)]) } : {};
  if (count > 0) {
    const answer = await ask({
      title: t("Common.deleteNamed", { name }),
      text: counted("Inventory.ask.deleteHint", count, { name }),
      verb: t("Common.delete"),
      values: { withContents: false },
      fields: ({ withContents }) => [checkField("withContents", t("Inventory.ask.deleteContents"), withContents)],
      answer: (values) => values,
    });
    if (answer) await discard(item, { ...answer, shown });
  } else if (unasked || (await confirmItemDeletion(item)))
    await (item.isPhysical() && !item.pack ? discard(item, { shown }) : item.delete());
}

/** An ancestry or a class leaves an actor in play on a card, which has Undo. */
function confirmItemDeletion(item: Item.Implementation): Promise<boolean> {
  const { name, actor, pack: compendium } = item;
  if (!isOriginType(item.type) || !actor?.isPlayable() || compendium) return confirmDeletion(name);
  return confirm(t("Common.deleteNamed", { name }), t("Origin.deleteWarning", { name }), t("Common.delete"));
}

export function choose(
  title: string,
  label: string,
  options: { value: string; label: string }[],
): Promise<string | null> {
  return ask({
    title,
    verb: t("Inventory.ask.confirm"),
    values: { choice: options[0]?.value ?? "" },
    fields: ({ choice }) => [selectField("choice", label, choice, options)],
    answer: ({ choice }) => choice,
  });
}
