import { SYSTEM_ID } from "../../settings.ts";

type ItemPack = foundry.documents.collections.CompendiumCollection<"Item">;

/** The items that this user can browse: the world's first, then those of other packages' compendia, then ours. */
export async function libraryItems(type?: string): Promise<Item.Stored[]> {
  const isOurs = ({ metadata }: { metadata: { packageName: string } }): number =>
    Number(metadata.packageName === SYSTEM_ID);
  const packs = game.packs
    .filter((pack) => pack.documentName === "Item" && pack.visible)
    .toSorted((a, b) => isOurs(a) - isOurs(b));
  const packed = await Promise.all(packs.map((pack) => itemsOf(pack as ItemPack, type)));
  return [...game.items.filter((item) => item.visible && (!type || item.type === type)), ...packed.flat()];
}

/** The data for an actor's own copy of a library item. */
export function copyOf(item: Item.Stored): Item.CreateData {
  return game.items.fromCompendium(item, { clearFolder: true }) as Item.CreateData;
}

/** Asks the server only for those that the compendium does not hold already. */
export async function itemsOf(pack: ItemPack, type?: string): Promise<Item.Stored[]> {
  const ids = pack.index.filter((entry) => !type || entry.type === type).map(({ _id }) => _id);
  const missing = ids.filter((id) => !pack.has(id));
  if (missing.length > 0) await pack.getDocuments({ _id__in: missing });
  return ids.flatMap((id) => pack.get(id) ?? []);
}
