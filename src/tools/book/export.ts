import { foundryGeneration } from "../../compat/foreign-effects.ts";
import { FORMAT } from "../../data/format-number.ts";
import { requireGm, requireWritable } from "../../play/base/checks.ts";
import { checkLimit, foldersAround, writeBookFile, type Collection, type Filed } from "../../rules/book/file.ts";
import { EMPTY_BOOK } from "../../rules/house-rules/book.ts";
import { savesDone, storedBook } from "../house-rules/edit.ts";
import { belongsInBook, documentsAt, ENTRY_TYPES, foldersAt, packAt, worldPacks, type Place } from "./places.ts";
import { portable } from "./portable.ts";
import { checkedFile, refusing } from "./read.ts";

export const HOUSE_RULES_PART = "houseRules";

/**
 * Says whether a part goes into the book. A part is the house rules, a folder or a compendium by its id, or `Item` or
 * `Actor` for what lies in that tab outside any folder.
 */
export type Includes = (part: string) => boolean;

export async function writeBook(includes: Includes): Promise<string> {
  requireGm();
  requireWritable();
  await savesDone();
  const packs = worldPacks().filter(({ collection }) => includes(collection));
  const collections = await Promise.all([
    ...ENTRY_TYPES.map((type) => collectionAt({ type }, includes)),
    ...packs.map((pack) => collectionAt({ type: pack.documentName, pack: pack.collection }, () => true)),
  ]);
  const text = writeBookFile({
    format: FORMAT,
    foundry: foundryGeneration(),
    houseRules: (includes(HOUSE_RULES_PART) ? storedBook() : EMPTY_BOOK) as never,
    collections: collections.filter(({ compendium, folders, entries }) => compendium ?? folders[0] ?? entries[0]),
  });
  // The GM who can still choose fewer folders is told of a limit, and not the one who gets the file.
  refusing(() => checkLimit("bytes", new Blob([text]).size));
  checkedFile(text);
  return text;
}

async function collectionAt(place: Place, includes: Includes): Promise<Collection> {
  const all = await documentsAt(place);
  const entries = all.filter((entry) => belongsInBook(place, entry) && includes(entry.folder?.id ?? place.type));
  entries.forEach((entry) => requireWritable(entry));
  const folders = new Map(foldersAt(place).map((folder) => [folder.id, portable(folder)]));
  const used = new Set(entries.map(({ folder }) => folder?.id));
  const occupied = new Set([
    ...all.map(({ folder }) => folder?.id),
    ...[...folders.values()].map(({ folder }) => folder),
  ]);
  // An empty folder goes along, but not one that only holds the players' characters.
  const chosen = [...folders.values()].filter(({ _id }) => used.has(_id) || (includes(_id) && !occupied.has(_id)));
  const pack = packAt(place);
  return {
    type: place.type,
    ...(pack && { compendium: { name: pack.metadata.name, label: pack.title, ownership: pack.ownership as never } }),
    folders: [...new Set(chosen.flatMap((folder): Filed[] => [...foldersAround(folder, folders), folder]))],
    entries: entries.map(portable) as Collection["entries"],
  };
}
