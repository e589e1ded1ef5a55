import type { ItemType } from "../../data/models.ts";
import { saved } from "../../play/refusal.ts";
import { dataOf, type Click } from "../base/clicks.ts";
import { openSheet } from "../base/open-sheet.ts";
import { confirmDeletion } from "../dialogs/question.ts";

interface ActorSheet {
  readonly document: Actor.Implementation;
}

export function itemAt({ document: actor }: ActorSheet, control: HTMLElement): Item.Implementation | undefined {
  return actor.items.get(dataOf(control, "itemId"));
}

export function bySort(a: Item.Implementation, b: Item.Implementation): number {
  return a.sort - b.sort || a.name.localeCompare(b.name);
}

export const ITEM_CLICKS: Record<string, Click<ActorSheet>> = {
  openItem: (sheet, control) => openSheet(itemAt(sheet, control)),

  async createItem({ document: parent }, control) {
    const type = dataOf(control, "type") as ItemType;
    const name = game.i18n.localize(`TYPES.Item.${type}`);
    await openSheet(saved(await Item.implementation.create({ name, type }, { parent })));
  },

  async deleteItem(sheet, control, event) {
    const item = itemAt(sheet, control);
    if (item && (event.shiftKey || (await confirmDeletion(item.name)))) await item.delete();
  },
};
