import { t } from "../../i18n.ts";
import { itemsOf } from "../../play/inventory/library.ts";
import { Refusal } from "../../rules/refusal.ts";

type ItemPack = foundry.documents.collections.CompendiumCollection<"Item">;

/** Where pasted items go, and what an export holds: the Items tab, one of its folders, or a world's compendium. */
export interface Place {
  /** Blank, a folder's id or a compendium's. */
  readonly id: string;
  readonly name: string;
  /** With the folders above it. */
  readonly label: string;
  readonly folder?: string;
  readonly pack?: ItemPack;
}

export function places(): Place[] {
  const folders = game.folders.filter(({ type }) => type === "Item");
  const packs = game.packs.filter(
    ({ documentName, metadata }) => documentName === "Item" && metadata.packageType === "world",
  );
  const pathOf = (folder: Folder.Implementation): string =>
    lineage(folder)
      .map(({ name }) => name)
      .join(" / ");
  return [
    { id: "", name: t("ItemTable.everywhere"), label: t("ItemTable.everywhere") },
    ...folders
      .map((folder) => ({ id: folder.id, name: folder.name, label: pathOf(folder), folder: folder.id }))
      .toSorted((a, b) => a.label.localeCompare(b.label)),
    ...packs.map((pack) => ({
      id: pack.collection,
      name: pack.title,
      label: t("ItemTable.compendium", { name: pack.title }),
      pack: pack as ItemPack,
    })),
  ];
}

export function placeWith(id: string): Place {
  const place = places().find((each) => each.id === id);
  if (!place) throw new Refusal("itemTable.noPlace");
  return place;
}

/** With those in the folders inside it. */
export async function itemsIn({ folder, pack }: Place): Promise<Item.Implementation[]> {
  if (pack) return itemsOf(pack);
  return game.items.filter((item) => !folder || lineage(item.folder).some(({ id }) => id === folder));
}

function lineage(folder: Folder.Implementation | null | undefined): Folder.Implementation[] {
  return folder ? [...lineage(folder.folder), folder] : [];
}
