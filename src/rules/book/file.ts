import * as v from "valibot";
import { BOOK_VERSION as HOUSE_RULES_VERSION } from "../house-rules/book.ts";
import { isRecord } from "../records.ts";

/** The layout of the file. Every later release must still read each earlier number. */
export const BOOK_FORMAT = 1;

export const BOOK_LIMITS = {
  bytes: 30_000_000,
  entries: 10_000,
  /** Entries, folders, and all the items and effects inside them. */
  documents: 50_000,
  compendia: 100,
  depth: 30,
  /** In one description. A browser takes seconds to parse many more. */
  tags: 10_000,
} as const;

/** Foundry nests folders four deep in the sidebar, and three deep in a compendium. */
const FOLDER_DEPTH = { sidebar: 4, compendium: 3 };

/** A key or a path by which a merge could reach a prototype. */
const PROTOTYPE_KEY = /__proto__|(^|\.)(constructor|prototype)\./;

export type BookProblem =
  | `limit.${keyof typeof BOOK_LIMITS}`
  | "encoding"
  | "notJson"
  | "notBook"
  | "newer"
  | "damaged"
  | "forbiddenKey"
  | "twice"
  | "folders";

export class BookFileError extends Error {
  constructor(
    readonly problem: BookProblem,
    readonly detail: string = "",
  ) {
    super(`${problem} ${detail}`.trim());
  }
}

const Id = v.pipe(v.string(), v.regex(/^[a-zA-Z0-9]{16}$/));
const Name = v.pipe(v.string(), v.regex(/\S/));
const Count = v.pipe(v.number(), v.integer(), v.minValue(1));
const Time = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(8.64e15));
const Keyed = v.custom<Readonly<Record<string, unknown>>>(isRecord);

const Filed = v.looseObject({ _id: Id, name: Name, type: v.string(), folder: v.nullish(Id) });
/** The stored data of an item, an NPC or a folder. */
export type Filed = v.InferOutput<typeof Filed>;

const Collection = v.object({
  type: v.picklist(["Item", "Actor"]),
  compendium: v.optional(
    v.object({
      name: v.pipe(v.string(), v.regex(/^[\w-]{1,200}$/)),
      label: Name,
      ownership: v.record(
        v.picklist(["PLAYER", "TRUSTED", "ASSISTANT", "GAMEMASTER"]),
        v.picklist(["INHERIT", "NONE", "LIMITED", "OBSERVER", "OWNER"]),
      ),
    }),
  ),
  folders: v.array(Filed),
  entries: v.array(v.looseObject({ ...Filed.entries, system: Keyed })),
});
/** The part of a book that comes from the Items tab, the Actors tab or one compendium. */
export type Collection = v.InferOutput<typeof Collection>;

const BookFile = v.object({
  realmspireBook: Count,
  /** The stored format of the documents, and the generation of Foundry that wrote them. */
  format: Count,
  foundry: Count,
  /** When it was exported, in milliseconds since 1970. A book that does not say counts as older than any that does. */
  date: v.optional(Time, 0),
  /** The dates of what its table had imported and not edited, which is no newer for being handed on. */
  handedOn: v.optional(v.array(v.tuple([v.string(), Time])), []),
  houseRules: v.object({ houseRules: v.literal(HOUSE_RULES_VERSION), games: v.record(v.string(), Keyed) }),
  collections: v.array(Collection),
});
export type BookFile = v.InferOutput<typeof BookFile>;

/** The highest numbers that the running release can read. */
export type Readable = Pick<BookFile, "format" | "foundry">;

export function checkLimit(limit: keyof typeof BOOK_LIMITS, count: number): void {
  if (count > BOOK_LIMITS[limit]) throw new BookFileError(`limit.${limit}`, BOOK_LIMITS[limit].toLocaleString("en"));
}

/** Checks all that can be checked without Foundry. The data models have yet to check each document. */
export function readBookFile(text: string, readable: Readable): BookFile {
  checkLimit("bytes", text.length);
  // UTF-16 and the old code pages turn into these when they are read as UTF-8. An export escapes both.
  if (text.includes("\0") || text.includes("\uFFFD")) throw new BookFileError("encoding");
  const data = parse(text.trim());
  if (!isRecord(data) || !("realmspireBook" in data)) throw new BookFileError("notBook");
  if (isNewer(data, readable)) throw new BookFileError("newer");
  checkValues(data, readable);
  const { success, output, issues } = v.safeParse(BookFile, data, { abortEarly: true });
  if (!success) throw new BookFileError("damaged", String(v.getDotPath(issues[0])));
  checkCollections(output.collections);
  return output;
}

export function writeBookFile(book: Omit<BookFile, "realmspireBook">): string {
  return `${JSON.stringify({ realmspireBook: BOOK_FORMAT, ...book }).replaceAll("\uFFFD", String.raw`\ufffd`)}\n`;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new BookFileError("notJson", (error as SyntaxError).message);
  }
}

function isNewer(
  { realmspireBook, format, foundry, houseRules }: Record<string, unknown>,
  readable: Readable,
): boolean {
  return (
    isAbove(realmspireBook, BOOK_FORMAT) ||
    isAbove(format, readable.format) ||
    isAbove(foundry, readable.foundry) ||
    (isRecord(houseRules) && isAbove(houseRules.houseRules, HOUSE_RULES_VERSION))
  );
}

function isAbove(value: unknown, most: number): boolean {
  return typeof value !== "object" && Number(value) > most;
}

/** Visits every value once, before any slower step does. */
function checkValues(data: object, readable: Readable): void {
  let documents = 0;
  const visit = (value: unknown, key: string, depth: number): void => {
    if (PROTOTYPE_KEY.test(key)) throw new BookFileError("forbiddenKey", key);
    if (typeof value === "string" && value.length > BOOK_LIMITS.tags)
      checkLimit("tags", value.split("<", BOOK_LIMITS.tags + 2).length - 1);
    checkLimit("depth", depth);
    if (typeof value !== "object" || value === null) return;
    if (Array.isArray(value)) {
      if (/^(entries|folders|items|effects|contents|features)$/.test(key))
        checkLimit("documents", (documents += value.length));
      for (const inner of value) visit(inner, "", depth + 1);
      return;
    }
    if (key === "system" && "format" in value && isAbove(value.format, readable.format))
      throw new BookFileError("newer");
    for (const [name, inner] of Object.entries(value)) {
      // Foundry reads a key with dots as a path.
      visit(inner, name, name.includes(".") ? depth + name.split(".", BOOK_LIMITS.depth).length : depth + 1);
    }
  };
  visit(data, "", 1);
}

function checkCollections(collections: readonly Collection[]): void {
  checkLimit("compendia", collections.filter(({ compendium }) => compendium).length);
  checkLimit("entries", collections.flatMap(({ entries }) => entries).length);
  const seen = new Set<string>();
  const once = (key: string, name: string): void => {
    if (seen.has(key)) throw new BookFileError("twice", name);
    seen.add(key);
  };
  for (const { type, compendium, folders, entries } of collections) {
    const place = compendium ? `world.${compendium.name}` : type;
    once(place, compendium?.label ?? type);
    // The sidebar's tabs share one list of folders.
    for (const { _id, name } of folders) once(`${compendium ? place : "sidebar"} folder ${_id}`, name);
    for (const { _id, name } of entries) once(`${place} ${_id}`, name);
    const byId = new Map(folders.map((folder) => [folder._id, folder]));
    const most = FOLDER_DEPTH[compendium ? "compendium" : "sidebar"];
    const lost = folders.find((folder) => folder.type !== type || foldersAround(folder, byId).length >= most);
    if (lost) throw new BookFileError("folders", lost.name);
  }
}

/** The folders that hold something, outermost first. The list stops at Foundry's limit, so a cycle ends too. */
export function foldersAround({ folder }: Filed, byId: ReadonlyMap<string, Filed>): Filed[] {
  const around: Filed[] = [];
  for (let id = folder; id && around.length < FOLDER_DEPTH.sidebar;) {
    const found = byId.get(id);
    if (found) around.unshift(found);
    id = found?.folder;
  }
  return around;
}
