import { isRecord, own } from "../records.ts";
import type { Rules } from "./overlay.ts";

export const BOOK_VERSION = 1;

/** All of a world's house rules, as they are stored and as they are exported. */
export interface Book {
  readonly houseRules: number;
  readonly games: Readonly<Record<string, unknown>>;
}

export const EMPTY_BOOK: Book = { houseRules: BOOK_VERSION, games: {} };

export function isBook(value: unknown): value is Book {
  return isRecord(value) && value.houseRules === BOOK_VERSION && isRecord(value.games);
}

export function rulesIn(book: unknown, id: string): Rules {
  const rules = isBook(book) && own(book.games, id);
  return isRecord(rules) ? rules : {};
}
