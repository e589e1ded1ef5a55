import { SYSTEM_ID } from "../settings.ts";

/** The items that this user can browse: the world's first, then those of other packages' compendia, then ours. */
export async function libraryItems(type?: string): Promise<Item.Stored[]> {
  const isOurs = ({ metadata }: { metadata: { packageName: string } }): number =>
    Number(metadata.packageName === SYSTEM_ID);
  const packs = game.packs
    .filter((pack) => pack.documentName === "Item" && pack.visible)
    .toSorted((a, b) => isOurs(a) - isOurs(b));
  const packed = (await Promise.all(packs.map((pack) => pack.getDocuments(type ? { type } : {})))) as Item.Stored[][];
  return [...game.items.filter((item) => item.visible && (!type || item.type === type)), ...packed.flat()];
}

/** The data for an actor's own copy of a library item. */
export function copyOf(item: Item.Stored): Item.CreateData {
  return game.items.fromCompendium(item, { clearFolder: true }) as Item.CreateData;
}
