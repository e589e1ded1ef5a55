import type { Ruleset } from "../../rules/games/ruleset.ts";
import { SYSTEM_ID, worldRuleset } from "../../settings.ts";

type ItemPack = foundry.documents.collections.CompendiumCollection<"Item">;

type Game = Pick<Ruleset, "id">;

/** Its perks are for monsters, and not for sale. */
export const TRAITS_PACK = `${SYSTEM_ID}.traits`;

/** A game's items from the system's own compendia, by identifier. */
export type Stock = ReadonlyMap<string, Item.Stored>;

/** The one game that a compendium or a folder of one is for, if its flags name any. A module's may do so too. */
export function gameOf({ flags = {} }: { flags?: object }): unknown {
  return foundry.utils.getProperty(flags, `${SYSTEM_ID}.game`);
}

export async function stockOf({ id }: Game): Promise<Stock> {
  const packs = game.packs.filter(
    ({ documentName, metadata }) =>
      documentName === "Item" && metadata.packageName === SYSTEM_ID && gameOf(metadata) === id,
  );
  const items = await Promise.all(packs.flatMap((pack) => (pack.visible ? itemsOf(pack as ItemPack) : [])));
  return new Map(items.flat().map((item) => [(item.system as { identifier: string }).identifier, item]));
}

/** What this user can browse for a game: the world's items first, then those of other packages' compendia, then ours. */
export async function libraryItems(type?: string, { id }: Game = worldRuleset()): Promise<Item.Stored[]> {
  const isOurs = ({ metadata }: { metadata: { packageName: string } }): number =>
    Number(metadata.packageName === SYSTEM_ID);
  const packs = game.packs
    .filter((pack) => pack.documentName === "Item" && pack.visible && (gameOf(pack.metadata) ?? id) === id)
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
