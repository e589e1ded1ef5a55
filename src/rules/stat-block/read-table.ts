import { hasOpenQuote, type Row } from "../table/table.ts";
import { fold } from "../text/fold.ts";
import { readTypedNumber } from "../text/typed-number.ts";
import { Draft } from "./draft.ts";
import { sectionOf } from "./figures.ts";
import type { NpcHeader } from "./header.ts";
import { sortLines } from "./lines.ts";
import {
  ITEM_SECTIONS,
  OverLimit,
  STAT_BLOCK_LIMITS,
  type Piece,
  type Problem,
  type ProblemKind,
  type Section,
} from "./stat-block.ts";
import { plain } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

const WORDY = new Set<Section | undefined>(["skills", ...ITEM_SECTIONS, "traits", "attacks", "notes", "publicNotes"]);

/** The rows that belong to the table: all of them, unless a stat block in text follows. */
export function ownRows(rows: readonly Row[], header: NpcHeader, vocabulary: Vocabulary): readonly Row[] {
  const hasScores = ({ cells }: Row): boolean =>
    header.cells.some((heading, column) => vocabulary.attribute(heading) && isNumber(cells[column]));
  const isScoreLine = ({ text }: Row): boolean => sortLines([text], vocabulary).some(({ opens }) => opens);
  const text = rows.findIndex((row) => !hasScores(row) && isScoreLine(row));
  return text < 0 ? rows : rows.slice(0, rows.slice(0, text).findLastIndex(hasScores) + 1);
}

/** One draft for each row. What belongs to none is added to `strays`. */
export function readTable(rows: readonly Row[], header: NpcHeader, vocabulary: Vocabulary, strays: Problem[]): Draft[] {
  const drafts: Draft[] = [];
  for (const row of rows) {
    const { line, lastLine, cells } = row;
    const filled = cells.filter((cell) => fold(cell));
    if (filled.length === 0) continue;
    const last = drafts.at(-1);
    const isAside = filled.length === 1 || vocabulary.small(cells[header.nameColumn] ?? "") === "total";
    const fault: ProblemKind | false = hasOpenQuote(row) ? "quote" : isShifted(cells, header, vocabulary) && "shifted";
    if (fault || isAside) {
      const piece = { line, text: fault ? row.text : filled.join(" ").trim() };
      if (last) last.keep(fault || "text", piece);
      else strays.push({ ...piece, kind: fault || "title" });
      continue;
    }
    const draft = new Draft({ from: line, to: lastLine }, vocabulary);
    if (drafts.push(draft) > STAT_BLOCK_LIMITS.npcs) throw new OverLimit("npcs");
    for (const [column, cell] of cells.entries()) {
      if (cell.trim()) readCell(draft, { line, text: cell.trim() }, header, column, vocabulary);
    }
  }
  if (drafts.length === 0) strays.push({ line: header.index + 1, kind: "nowhere", text: header.cells.join(", ") });
  return drafts;
}

function isNumber(cell = ""): boolean {
  return readTypedNumber(plain(cell).replace(/\(.*/s, "")) !== null;
}

/** A separator inside a cell pushes the scores along, so that the last of them lands past their columns. */
function isShifted(cells: readonly string[], header: NpcHeader, vocabulary: Vocabulary): boolean {
  const after = header.cells.findLastIndex((cell) => vocabulary.attribute(cell)) + 1;
  if (!isNumber(cells[after])) return false;
  const heading = header.cells[after];
  if (heading === undefined || (WORDY.has(vocabulary.section(heading)) && !sectionOf(heading, vocabulary))) return true;
  const first = header.cells.findIndex((cell) => vocabulary.attribute(cell));
  return cells.length > header.cells.length && (!isNumber(cells[first]) || isNumber(cells[header.cells.length]));
}

function readCell(draft: Draft, piece: Piece, header: NpcHeader, column: number, vocabulary: Vocabulary): void {
  const { line, text } = piece;
  const heading = header.cells[column] ?? "";
  const attribute = vocabulary.attribute(heading);
  const figure = sectionOf(heading, vocabulary);
  const section = vocabulary.section(heading);
  if (column === header.nameColumn || section === "name") draft.read("name", [piece]);
  else if (attribute) {
    const [, value = text, bonus] = /^([^(]*)\(([^()]*)\)$/.exec(text) ?? [];
    draft.score({ line, text: `${heading} ${text}`, attribute, value: plain(value), bonus });
  } else if (!fold(text) && (section ?? figure ?? vocabulary.skill(heading))) return;
  else if (figure === "armor" && isNumber(text)) draft.read(figure, [piece]);
  else if (section && !(figure === "fixed" && isNumber(text))) {
    const parts = text.split("\n").map((part) => ({ line, text: part.trim() }));
    draft.read(section, parts);
  } else if (figure ?? vocabulary.skill(heading))
    draft.read(figure ?? "skills", [{ line, text: `${heading} ${text}` }]);
  else draft.keep("column", { line, text: heading ? `${heading}: ${text}` : text });
}
