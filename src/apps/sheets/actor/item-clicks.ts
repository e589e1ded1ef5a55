import type { ItemType } from "../../../data/models.ts";
import { requireSaved } from "../../../play/commands/refusal.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { openSheet } from "../../base/open-sheet.ts";
import { confirmNewAncestry } from "../../dialogs/question.ts";
import { askToDelete } from "../inventory/ask-stack.ts";

interface ActorSheet {
  readonly document: Actor.Implementation;
}

export function itemAt({ document: actor }: ActorSheet, control: HTMLElement): Item.Implementation | undefined {
  return actor.items.get(dataOf(control, "itemId"));
}

export function bySort(a: Item.Implementation, b: Item.Implementation): number {
  return a.sort - b.sort || a.name.localeCompare(b.name);
}

export async function createItem(parent: Actor.Implementation, type: ItemType): Promise<void> {
  if (!(await confirmNewAncestry(parent, [type]))) return;
  const name = game.i18n.localize(`TYPES.Item.${type}`);
  await openSheet(requireSaved(await Item.implementation.create({ name, type }, { parent })));
}

export const ITEM_CLICKS: Record<string, Click<ActorSheet>> = {
  openItem: (sheet, control) => openSheet(itemAt(sheet, control)),
  createItem: (sheet, control) => createItem(sheet.document, dataOf(control, "type") as ItemType),

  async deleteItem(sheet, control, event) {
    const item = itemAt(sheet, control);
    if (item) await askToDelete(item, event.shiftKey);
  },
};
