import type { ItemType } from "../../../data/models.ts";
import { sameItemOn } from "../../../play/inventory/meant-holders.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { openSheet } from "../../base/open-sheet.ts";
import { actorMeant } from "../../canvas/meant-actors.ts";
import { startUse } from "../../dialogs/start-use.ts";
import { finder } from "../../finder/open.ts";
import { askToDelete } from "../inventory/ask-stack.ts";
import { take } from "../inventory/ask-transfer.ts";
import { stepQuantity } from "../inventory/step-quantity.ts";
import { activateItem } from "../item/activate-item.ts";

interface ActorSheet {
  readonly document: Actor.Implementation;
}

export function itemAt({ document: actor }: ActorSheet, control: HTMLElement): Item.Implementation | undefined {
  return actor.items.get(dataOf(control, "itemId"));
}

export function bySort(a: Item.Implementation, b: Item.Implementation): number {
  return a.sort - b.sort || a.name.localeCompare(b.name);
}

function onItem(
  click: (item: Item.Implementation, event: MouseEvent, control: HTMLElement) => unknown,
): Click<ActorSheet> {
  return (sheet, control, event) => {
    const item = itemAt(sheet, control);
    return item && click(item, event, control);
  };
}

export const ITEM_CLICKS: Record<string, Click<ActorSheet>> = {
  findItem: ({ document: actor }, control) =>
    finder.openFinder({ actor, type: dataOf(control, "type") as ItemType | "equipment" }),
  openItem: onItem(openSheet),
  playItem: onItem(activateItem),
  useAbility: onItem(async (item, event, control) => {
    const actor = await actorMeant(item.actor);
    if (actor) await startUse(actor, sameItemOn(actor, item), event, dataOf(control, "abilityId"));
  }),
  takeItem: onItem((item, event) => take(item, event.shiftKey)),
  deleteItem: onItem((item, event) => askToDelete(item, event.shiftKey)),
  stepQuantity: onItem((item, _, control) => stepQuantity(item, Number(control.dataset.step))),
  memorise: onItem((item) => item.isType("spell") && item.update({ system: { memorised: !item.system.memorised } })),
};
