import { fold } from "../text/fold.ts";
import { readTypedNumber } from "../text/typed-number.ts";
import { rowsOf } from "./cells.ts";
import { Draft } from "./draft.ts";
import { headerAt, type Header } from "./header.ts";
import {
  ITEM_SECTIONS,
  OverLimit,
  STAT_BLOCK_LIMITS,
  type Piece,
  type Problem,
  type ProblemKind,
  type Reading,
  type Section,
} from "./stat-block.ts";
import { plain } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

const WORDY = new Set<Section | undefined>(["skills", ...ITEM_SECTIONS, "notes", "publicNotes"]);

interface HeadedRow {
  readonly header: Header;
  readonly row: Piece;
  readonly cells: readonly string[];
}

export function readTable(lines: readonly string[], first: Header, vocabulary: Vocabulary): Reading {
  const problems: Problem[] = [];
  for (const [index, line] of lines.slice(0, first.index).entries()) {
    const text = line.split(first.delimiter).join(" ").trim();
    if (fold(text) && !/^\W?sep=.\W*$/.test(line)) problems.push({ line: index + 1, kind: "title", text });
  }

  const drafts: Draft[] = [];
  for (const { header, row, cells } of rowsUnder(first, lines, vocabulary)) {
    const filled = cells.filter((cell) => fold(cell));
    if (filled.length === 0) continue;
    const hasOpenQuote = cells.some((cell) => /^"[^"]*$/.test(cell));
    const last = drafts.at(-1);
    const isAside = filled.length === 1 || vocabulary.small(cells[header.nameColumn] ?? "") === "total";
    const fault: ProblemKind | false = hasOpenQuote ? "quote" : isShifted(cells, header, vocabulary) && "shifted";
    if (fault || isAside) {
      const piece = fault ? row : { line: row.line, text: filled.join(" ").trim() };
      if (last) last.keep(fault || "text", piece);
      else problems.push({ ...piece, kind: fault || "title" });
      continue;
    }
    const draft = new Draft(row.line, vocabulary, problems);
    if (drafts.push(draft) > STAT_BLOCK_LIMITS.npcs) throw new OverLimit("npcs");
    for (const [column, cell] of cells.entries()) {
      if (cell.trim()) readCell(draft, { line: row.line, text: cell.trim() }, header, column, vocabulary);
    }
  }
  if (drafts.length === 0) problems.push({ line: first.index + 1, kind: "nowhere", text: first.cells.join(", ") });
  return { blocks: drafts.map((draft) => draft.finish()), problems };
}

/** Each row, with the header that it stands under: a paste may hold several tables. */
function rowsUnder(first: Header, lines: readonly string[], vocabulary: Vocabulary): HeadedRow[] {
  const later = lines.flatMap((_, index) => (index > first.index && headerAt(lines, index, vocabulary)) || []);
  return [first, ...later].flatMap((header, order) => {
    const body = lines.slice(header.index + 1, later[order]?.index);
    return rowsOf(body, header.delimiter).map(({ cells, from, to }) => {
      return { header, cells, row: { line: header.index + from + 2, text: body.slice(from, to).join("\n").trim() } };
    });
  });
}

/** A separator inside a cell pushes the scores along, so that the last of them lands past their columns. */
function isShifted(cells: readonly string[], header: Header, vocabulary: Vocabulary): boolean {
  const after = header.cells.findLastIndex((cell) => vocabulary.attribute(cell)) + 1;
  const isNumber = (cell = ""): boolean => readTypedNumber(plain(cell).replace(/\(.*/s, "")) !== null;
  if (!isNumber(cells[after])) return false;
  if (after >= header.cells.length || WORDY.has(vocabulary.section(header.cells[after] ?? ""))) return true;
  const first = header.cells.findIndex((cell) => vocabulary.attribute(cell));
  return cells.length > header.cells.length && !isNumber(cells[first]);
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
