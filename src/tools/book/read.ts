import { newestReadableGeneration, withReadableEffects } from "../../compat/foreign-effects.ts";
import { FORMAT } from "../../data/format-number.ts";
import { disarmed, pictureSource, type Guard, type Omission } from "../../rules/book/disarm.ts";
import { BookFileError, readBookFile, type BookFile, type Collection, type Filed } from "../../rules/book/file.ts";
import type { Rules } from "../../rules/house-rules/overlay.ts";
import { isRecord, mapValues } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { shippedGame } from "../house-rules/edit.ts";
import { cleanHtml } from "./html.ts";
import { belongsInBook, type EntryType, type Place } from "./places.ts";
import { portable } from "./portable.ts";

/** A collection of the book, and where in this world it goes. */
export interface Section extends Place {
  readonly compendium: Collection["compendium"];
  readonly folders: readonly Filed[];
  readonly entries: readonly Filed[];
}

/** A book whose documents are safe, valid and in the present format. */
export interface Book {
  readonly houseRules: Readonly<Record<string, Rules>>;
  readonly sections: readonly Section[];
  /** The names of the entries from which something was left out. */
  readonly omissions: ReadonlyMap<Omission, ReadonlySet<string>>;
  /** The other sites that it takes pictures from, whether those were kept or not. */
  readonly hosts: ReadonlySet<string>;
}

const DETAIL_LENGTH = 200;

export function refusing<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof BookFileError)) throw error;
    throw new Refusal(`book.${error.problem}`, { detail: error.detail.slice(0, DETAIL_LENGTH) });
  }
}

export function checkedFile(text: string): BookFile {
  return refusing(() => readBookFile(text, { format: FORMAT, foundry: newestReadableGeneration() }));
}

/** Reads a whole book, or refuses it. It changes nothing. */
export function readBook(text: string, trustsHost: (host: string) => boolean): Book {
  const file = withFreeNames(checkedFile(text));
  const omissions = new Map<Omission, Set<string>>();
  const hosts = new Set<string>();
  const guardFor = (name: string): Guard => {
    const guard: Guard = {
      omitted: (omission) => void omissions.set(omission, (omissions.get(omission) ?? new Set<string>()).add(name)),
      cleanHtml: (html) => cleanHtml(html, guard),
      keepsPicture(address) {
        const source = pictureSource(address);
        if (source.kind === "web") hosts.add(source.host);
        const isKept = source.kind === "web" ? trustsHost(source.host) : source.kind === "local";
        if (!isKept) guard.omitted("picture");
        return isKept;
      },
    };
    return guard;
  };
  const sections = file.collections.map(({ type, compendium, folders, entries }): Section => {
    const stranger = entries.find((entry) => !belongsInBook({ type }, entry));
    if (stranger) throw new Refusal("book.notNpc", { name: stranger.name.slice(0, DETAIL_LENGTH) });
    return {
      type,
      compendium,
      pack: compendium && `world.${compendium.name}`,
      folders: folders.map((folder) => readDocument("Folder", folder, guardFor(folder.name))),
      entries: entries.map((entry) => readDocument(type, entry, guardFor(entry.name))),
    };
  });
  const houseRules = mapValues(file.houseRules.games, (rules, id) => {
    shippedGame(id);
    return disarmed(rules, guardFor(game.i18n.localize("REALMSPIRE.HouseRules.title")));
  });
  return { houseRules, sections, omissions, hosts };
}

/** Building the document migrates and validates its data, just as for any other import. */
function readDocument(type: EntryType | "Folder", stored: Filed, guard: Guard): Filed {
  try {
    const data = withReadableEffects(disarmed(foundry.utils.expandObject(stored), guard));
    const DocumentClass = CONFIG[type].documentClass as unknown as new (data: object) => { toObject(): object };
    const read = portable(new DocumentClass(portable({ toObject: () => data })));
    if (read._id !== stored._id || read.type !== stored.type) throw new Error("_id, type");
    // A stranger may show an entry to the players, but may not hand it to them.
    const { OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
    if (isRecord(read.ownership)) read.ownership = { default: Math.min(Number(read.ownership.default) || 0, OBSERVER) };
    return read;
  } catch (error) {
    const [name, detail] = [stored.name, (error as Error).message].map((text) => text.slice(0, DETAIL_LENGTH));
    throw new Refusal("book.invalid", { name: name as string, detail: detail as string });
  }
}

/** A compendium whose name is taken here by one of another type gets a longer name, and the links to it follow. */
function withFreeNames(file: BookFile): BookFile {
  const names = new Set(file.collections.map(({ compendium }) => compendium?.name));
  let { collections } = file;
  for (const [index, { type, compendium }] of file.collections.entries()) {
    if (!compendium) continue;
    const isTaken = (name: string): boolean =>
      (game.packs.get(`world.${name}`)?.documentName ?? type) !== type || (name !== compendium.name && names.has(name));
    let { name } = compendium;
    while (isTaken(name)) name += `-${type.toLowerCase()}s`;
    if (name === compendium.name) continue;
    names.add(name);
    const relinked = JSON.stringify(collections).replaceAll(
      `Compendium.world.${compendium.name}.`,
      `Compendium.world.${name}.`,
    );
    collections = JSON.parse(relinked) as Collection[];
    (collections[index] as Collection).compendium = { ...compendium, name };
  }
  return { ...file, collections };
}
