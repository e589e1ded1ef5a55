import { cellsOf, DELIMITERS, type Delimiter } from "./cells.ts";
import { plain } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** How far down the first header is looked for, and how long one can be. */
const HEADER = { lines: 100, length: 5000 };

export interface Header {
  readonly index: number;
  readonly delimiter: Delimiter;
  readonly cells: readonly string[];
  readonly nameColumn: number;
}

/** The first header, unless scores in a line of text come before it. */
export function findHeader(lines: readonly string[], vocabulary: Vocabulary): Header | undefined {
  for (const [index, line] of lines.slice(0, HEADER.lines).entries()) {
    if (line.length > HEADER.length || /^[^,;\t|]*:\s*[^\s,;|]/.test(line)) continue;
    const scored = line.match(/(?<!\p{L})\p{L}+(?=[*_:= ]*\d)/gu) ?? [];
    if (scored.filter((word) => vocabulary.attribute(word)).length > 1) return undefined;
    const header = headerAt(lines, index, vocabulary);
    if (header) return header;
  }
  return undefined;
}

/** A header names attributes in cells of their own, and has a column for names. */
export function headerAt(lines: readonly string[], index: number, vocabulary: Vocabulary): Header | undefined {
  const line = lines[index] ?? "";
  if (line.length > HEADER.length || !line.match(/\p{L}+/gu)?.some((word) => vocabulary.attribute(word)))
    return undefined;
  for (const delimiter of DELIMITERS.filter((mark) => line.includes(mark))) {
    const written = cellsOf(line, delimiter);
    const attributes = written.filter((cell) => vocabulary.attribute(cell)).length;
    if (attributes === 0 || written.some((cell) => /^\s*\d{1,3}\s*$/.test(cell))) continue;
    const cells = written.map(plain);
    const named = cells.findIndex((cell) => vocabulary.section(cell) === "name");
    if (named >= 0) return { index, delimiter, cells, nameColumn: named };

    // The first column under any other heading, or none, holds the names if there is text below it.
    const first = cells.findIndex((cell) => vocabulary.attribute(cell));
    const below = cellsOf(lines.slice(index + 1, index + 4).find((row) => /\d/.test(row)) ?? "", delimiter);
    const nameColumn = cells
      .slice(0, first)
      .findIndex((cell, column) => !vocabulary.section(cell) && /\p{L}/u.test(below[column] ?? ""));
    const isTable = nameColumn >= 0 || (cells.some((cell) => vocabulary.section(cell)) && below.length >= cells.length);
    if (attributes > 2 && isTable) return { index, delimiter, cells, nameColumn };
  }
  return undefined;
}
