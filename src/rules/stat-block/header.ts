import { cellsOf, headersAt, type Header } from "../table/table.ts";
import { plain } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A line that starts with a label, such as `Notes: …`. */
const LABELLED = /^[^,;\t|]*:(?: +\S|[^\s,;|])/;

export interface NpcHeader extends Header {
  readonly nameColumn: number;
}

/** The headers of tables that have an NPC in each row. */
export function findHeaders(lines: readonly string[], vocabulary: Vocabulary): NpcHeader[] {
  let isQuoting = false;
  return lines.flatMap((line, index) => {
    // Under a label, `>` marks a line of notes.
    isQuoting = line.startsWith(">") ? isQuoting : line.endsWith(":") || LABELLED.test(line);
    const hasAttribute = line.match(/\p{L}+/gu)?.some((word) => vocabulary.attribute(word));
    return (hasAttribute && !isQuoting && headerAt(lines, index, vocabulary)) || [];
  });
}

/** A header names attributes in cells of their own, and has a column for names. */
function headerAt(lines: readonly string[], index: number, vocabulary: Vocabulary): NpcHeader | undefined {
  for (const { delimiter, cells: written } of headersAt(lines, index)) {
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
