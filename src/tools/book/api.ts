import * as v from "valibot";
import { requireGm } from "../../play/base/checks.ts";
import { isTakenByDefault } from "../../rules/book/compare.ts";
import type { Omission } from "../../rules/book/disarm.ts";
import { Refusal } from "../../rules/refusal.ts";
import { outdatedCopies, updateCopies } from "./copies.ts";
import { writeBook } from "./export.ts";
import { readBook } from "./read.ts";
import { importRecord } from "./record.ts";
import { importBook, type ImportCounts } from "./write.ts";

const Flag = v.optional(v.boolean(), false);
const Options = v.optional(v.strictObject({ overwrite: Flag, updateCopies: Flag, webPictures: Flag }), {});

export interface ImportResult extends ImportCounts {
  /** How many of the actors' items were brought up to date. */
  copies: number;
  /** The names of the entries from which something was left out, by its kind. */
  leftOut: Partial<Record<Omission, string[]>>;
}

export function exportText(): Promise<string> {
  return writeBook(() => true);
}

export async function importText(text: unknown, given?: unknown): Promise<ImportResult> {
  requireGm();
  if (typeof text !== "string") throw new Refusal("book.notBook");
  const { success, output: options } = v.safeParse(Options, given);
  if (!success) throw new Refusal("book.options");
  const { hosts } = importRecord();
  const book = readBook(text, (host) => options.webPictures || hosts.has(host));
  const allowed = options.webPictures ? book.hosts : hosts;
  const counts = await importBook(book, ({ state }) => options.overwrite || isTakenByDefault(state), allowed);
  const copies = options.updateCopies ? await updateCopies(await outdatedCopies()) : 0;
  const leftOut = Object.fromEntries([...book.omissions].map(([omission, names]) => [omission, [...names]]));
  return { ...counts, copies, leftOut };
}
