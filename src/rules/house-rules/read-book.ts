import { isRecord } from "../records.ts";
import { BOOK_VERSION, isBook, type Book } from "./book.ts";

const FILE_SIZE_LIMIT = 200_000;

export class BookError extends Error {
  constructor(
    readonly problem: "tooBig" | "encoding" | "notJson" | "notBook" | "newer",
    readonly detail: string = "",
  ) {
    super(`${problem} ${detail}`.trim());
  }
}

export function checkSize(size: number): void {
  if (size > FILE_SIZE_LIMIT) throw new BookError("tooBig", `${FILE_SIZE_LIMIT / 1000}`);
}

/** The frame of an exported file. Its rules are still to be checked. */
export function readBook(text: string): Book {
  checkSize(text.length);
  // What UTF-16 and the old code pages turn into, when they are read as UTF-8.
  if (text.includes("\0") || text.includes("\uFFFD")) throw new BookError("encoding");
  const data = parse(text.trim());
  if (isRecord(data) && typeof data.houseRules === "number" && data.houseRules > BOOK_VERSION)
    throw new BookError("newer");
  if (!isBook(data) || !Object.values(data.games).every(isRecord) || depthOf(data, 10) > 9)
    throw new BookError("notBook");
  return data;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new BookError("notJson", (error as SyntaxError).message);
  }
}

function depthOf(value: unknown, most: number): number {
  if (most === 0 || typeof value !== "object" || value === null) return 0;
  return 1 + Object.values(value).reduce((deepest: number, inner) => Math.max(deepest, depthOf(inner, most - 1)), 0);
}
