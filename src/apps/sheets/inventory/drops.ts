import type { Holder } from "../../../data/types.ts";
import { arrange } from "../../../play/inventory/actions.ts";
import {
  isFolder,
  isItem,
  isMerchant,
  requireHolder,
  requireOpenTo,
  requireOwnHolder,
} from "../../../play/inventory/holders.ts";
import { sameItemOn } from "../../../play/inventory/meant-holders.ts";
import { LOOSE } from "../../../rules/inventory/packing.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { holderMeant } from "../../canvas/meant-actors.ts";
import { askQuantity } from "./ask-stack.ts";
import { giveAsShown } from "./ask-transfer.ts";
import { copy } from "./copy.ts";
import { destinationOf, type DropPoint } from "./drop-target.ts";
import { askToTrade } from "./trade-dialog.ts";

export interface DropData {
  readonly type: "Item" | "Folder";
  readonly uuid: string;
}

export interface Drop {
  /** Absent on a token or a name in the sidebar. */
  readonly point?: DropPoint;
  readonly shiftKey: boolean;
}

/** Whether a drag moves the item, where otherwise it copies it. */
function moves(item: Item.Implementation): boolean {
  return item.isPhysical() && item.actor !== null && !item.pack;
}

export async function dropOn(receiver: Actor.Implementation, { uuid }: DropData, drop: Drop): Promise<void> {
  const actor = requireHolder(receiver);
  const dropped: unknown = await foundry.utils.fromUuid(uuid);
  if (isFolder(dropped)) return dropFolder(actor, dropped, drop);
  if (!isItem(dropped)) throw new Refusal("noItem");
  const isOwn = dropped.actor === actor;
  const destination = drop.point ? destinationOf(actor, drop.point, dropped) : isOwn ? null : { place: LOOSE };
  if (!destination) return;
  if (moves(dropped) && !isOwn && dropped.actor) {
    const from = await holderMeant(dropped.actor);
    const to = from && (await holderMeant(actor));
    if (!from || !to) return;
    if (from !== dropped.actor || to !== actor)
      return dropOn(to, { type: "Item", uuid: sameItemOn(from, dropped).uuid }, { shiftKey: drop.shiftKey });
  }
  if (moves(dropped) && !isOwn && isMerchant(actor) !== isMerchant(dropped.actor)) {
    return askToTrade(dropped, actor, destination.place);
  }
  if (moves(dropped)) requireOpenTo(dropped.actor, game.user);
  else requireOwnHolder(actor, game.user);
  const quantity = drop.shiftKey ? await askQuantity(dropped) : undefined;
  if (quantity === null) return;
  if (!moves(dropped)) await copy([dropped], actor, { quantity, place: destination.place });
  else if (isOwn) await arrange(dropped, { ...destination, quantity });
  else await giveAsShown(dropped, actor, quantity, destination.place);
}

/** The items of a folder and of those inside it. In a compendium they are index entries. */
export function itemsIn(folder: Folder.Implementation): { uuid: string; type: string }[] {
  if (folder.type !== "Item") return [];
  const all = (folder.pack ? game.packs.get(folder.pack)?.folders.contents : game.folders.contents) ?? [];
  const children = all.filter((other) => other._source.folder === folder.id);
  return [...(folder.contents as { uuid: string; type: string }[]), ...children.flatMap(itemsIn)];
}

async function dropFolder(actor: Holder, folder: Folder.Implementation, { point }: Drop): Promise<void> {
  const items = itemsIn(folder).filter((item) => !isItem(item) || item.visible);
  if (items.length === 0) throw new Refusal("emptyFolder", { name: folder.name });
  await copy(items, actor, { place: (point && destinationOf(actor, point))?.place });
}
