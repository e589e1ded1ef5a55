import { rulesIn, type Book } from "../../rules/house-rules/book.ts";
import { BookError, checkSize, readBook } from "../../rules/house-rules/read-book.ts";
import { mapValues } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { rewrite, shippedGame, storedBook } from "./edit.ts";

export function exportText(): string {
  return `${JSON.stringify(storedBook(), null, 2)}\n`;
}

export async function readFile(file: Blob): Promise<Book> {
  refusing(() => checkSize(file.size));
  return readText(await file.text());
}

export function readText(text: string): Book {
  const book = refusing(() => readBook(text));
  const ids = Object.keys(book.games);
  if (ids.length === 0) throw new Refusal("houseRulesFile.empty");
  ids.forEach(shippedGame);
  return book;
}

/** Replaces the rules of each game that the book has. */
export function importBook(book: Book): Promise<void> {
  return rewrite(mapValues(book.games, (_, id) => () => rulesIn(book, id)));
}

function refusing<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof BookError ? new Refusal(`houseRulesFile.${error.problem}`, { detail: error.detail }) : error;
  }
}
