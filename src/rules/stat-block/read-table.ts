import Papa from "papaparse";
import { Draft } from "./draft.ts";
import { OverLimit, STAT_BLOCK_LIMITS, type Piece, type Problem, type Reading } from "./stat-block.ts";
import { fold, plain } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

const DELIMITERS = ["\t", ",", ";", "|"];

/** How far down a header is looked for, and how long one can be. */
const HEADER = { lines: 100, length: 5000 };

export interface Header {
  readonly index: number;
  readonly delimiter: string;
  readonly cells: readonly string[];
  readonly nameColumn: number;
}

/** A header names attributes in cells of their own, and has a column for names. */
export function findHeader(lines: readonly string[], vocabulary: Vocabulary): Header | undefined {
  for (const [index, line] of lines.slice(0, HEADER.lines).entries()) {
    if (line.length > HEADER.length || /^[^,;\t|]*:\s*[^\s,;|]/.test(line)) continue;
    const scored = line.match(/\p{L}+(?=[*_:= ]*\d)/gu) ?? [];
    if (scored.some((word) => vocabulary.attribute(word))) return undefined;
    for (const delimiter of DELIMITERS) {
      const cells = (Papa.parse<string[]>(line, { delimiter }).data[0] ?? []).map(plain);
      const attributes = cells.filter((cell) => vocabulary.attribute(cell)).length;
      const named = cells.findIndex((cell) => vocabulary.section(cell) === "name");
      if (named >= 0 && attributes > 0) return { index, delimiter, cells, nameColumn: named };
      // A first column under any other heading, or none, holds the names if there is text below it.
      const nameColumn = cells.findIndex((cell) => vocabulary.attribute(cell)) - 1;
      const below = lines
        .slice(index + 1, index + 4)
        .find((row) => /\d/.test(row))
        ?.split(delimiter)[nameColumn];
      const isTable = nameColumn < 0 ? cells.some((cell) => vocabulary.section(cell)) : /\p{L}/u.test(below ?? "");
      if (attributes > 2 && isTable) return { index, delimiter, cells, nameColumn };
    }
  }
  return undefined;
}

export function readTable(lines: readonly string[], header: Header, vocabulary: Vocabulary): Reading {
  const problems: Problem[] = [];
  for (const [index, line] of lines.slice(0, header.index).entries()) {
    const text = line.split(header.delimiter).join(" ").trim();
    if (fold(text) && !text.startsWith("sep=")) problems.push({ line: index + 1, kind: "title", text });
  }

  const drafts: Draft[] = [];
  const body = lines.slice(header.index + 1).join("\n");
  let line = header.index + 2;
  let start = 0;
  Papa.parse<string[]>(body, {
    delimiter: header.delimiter,
    newline: "\n",
    step({ data: cells, errors, meta: { cursor } }) {
      const written = body.slice(start, cursor);
      const row = { line, text: written.trim() };
      line += written.split("\n").length - 1;
      start = cursor;
      const filled = cells.filter((cell) => fold(cell));
      if (filled.length === 0 || cells.every((cell, column) => plain(cell) === header.cells[column])) return;

      const last = drafts.at(-1);
      const isSums = vocabulary.small(cells[header.nameColumn] ?? "") === "total";
      if (errors.length > 0 || filled.length === 1 || isSums) {
        const kind = errors.length > 0 ? "quote" : "text";
        const piece = errors.length > 0 ? row : { line: row.line, text: filled.join(" ").trim() };
        if (last) last.keep(kind, piece);
        else problems.push({ ...piece, kind: kind === "quote" ? kind : "title" });
        return;
      }
      const draft = new Draft(row.line, vocabulary, problems);
      if (drafts.push(draft) > STAT_BLOCK_LIMITS.npcs) throw new OverLimit("npcs");
      for (const [column, cell] of cells.entries()) {
        if (cell.trim()) readCell(draft, { line: row.line, text: cell.trim() }, header, column, vocabulary);
      }
    },
  });
  if (drafts.length === 0) problems.push({ line: header.index + 1, kind: "nowhere", text: header.cells.join(", ") });
  return { blocks: drafts.map((draft) => draft.finish()), problems };
}

function readCell(draft: Draft, { line, text }: Piece, header: Header, column: number, vocabulary: Vocabulary): void {
  const heading = header.cells[column] ?? "";
  const attribute = vocabulary.attribute(heading);
  const section = column === header.nameColumn ? "name" : vocabulary.section(heading);
  if (section === "name") draft.read(section, [{ line, text }]);
  else if (attribute) {
    const [, value = text, bonus] = /^([^(]*)\(([^()]*)\)$/.exec(text) ?? [];
    draft.score({ line, text: `${heading} ${text}`, attribute, value: plain(value), bonus });
  } else if (section) {
    const parts = text.split("\n").map((part) => ({ line, text: part.trim() }));
    draft.read(section, parts);
  } else if (vocabulary.skill(heading)) {
    if (fold(text)) draft.read("skills", [{ line, text: `${heading} ${vocabulary.rank(text) ?? text}` }]);
  } else draft.keep("column", { line, text: heading ? `${heading}: ${text}` : text });
}
