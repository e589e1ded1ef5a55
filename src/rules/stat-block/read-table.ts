import { mark, SKIP, type Mark, type MarkedLine } from "../table/marks.ts";
import { headersAt, misfitOf, type Header, type Row } from "../table/table.ts";
import { fold } from "../text/fold.ts";
import type { Begin, Draft } from "./draft.ts";
import { figureAt, meaningOf } from "./figures.ts";
import { hasForm } from "./forms.ts";
import { plain } from "../text/pasted-text.ts";
import type { Vocabulary } from "./vocabulary.ts";

const NAME = "section.name";

/** It has what each column means, as the GM's answer to a label would say it. That is blank for an unknown column. */
export type NpcHeader = Header & { readonly meanings: readonly string[] };

/** A header names figures in cells of their own, and has a column for the names or for another part. */
export function headerAt(lines: readonly string[], index: number, vocabulary: Vocabulary): NpcHeader | undefined {
  if (/^>|\d|^[^,;\t|]*: /.test(`${lines[index]}`)) return undefined;
  for (const { delimiter, cells: written } of headersAt(lines, index)) {
    const cells = written.map(plain);
    const meanings = cells.map((cell) => columnMeaning(cell, vocabulary));
    if (cells.filter((cell) => meaningOf(cell, vocabulary)).length < (meanings.includes(NAME) ? 1 : 3)) continue;
    // With no column called Name, the first holds the names, unless it has another use.
    const first = Number(delimiter === "|" && !cells[0]);
    if (!meanings.includes(NAME)) meanings[first] ||= NAME;
    if (meanings.some((each) => /^section\.(?!armor|level|size)/.test(each)))
      return { index, delimiter, cells, meanings };
  }
  return undefined;
}

/** A table ends at a line with just one cell that stands under an empty line, as the name of a stat block does. */
export function ownRows(rows: readonly Row[]): readonly Row[] {
  const end = rows.findIndex(({ cells, line }, at) => cells.length === 1 && line > Number(rows[at - 1]?.lastLine) + 1);
  return end < 0 ? rows : rows.slice(0, end);
}

export function readTable(header: NpcHeader, rows: readonly Row[], vocabulary: Vocabulary, begin: Begin): MarkedLine[] {
  const { cells: headings, meanings } = header;
  const lines = rows.map((row): MarkedLine => {
    const { line, text, cells } = row;
    const question = `row:${text}`;
    const isAside = cells.filter(fold).length <= 1 || vocabulary.is("total", cells[meanings.indexOf(NAME)]);
    const cause = isAside ? "nowhere" : cells.length > meanings.length ? "longRow" : misfitOf(row, header);
    const choice = vocabulary.choices[question] ?? (cause === "shortRow" ? vocabulary.choices["shortRow:"] : undefined);
    if (choice === SKIP || cause === "longRow" || (cause && !choice))
      return { line, shape: "text", question, marks: [mark(text, SKIP, cause)] };
    const marked: MarkedLine = { line, shape: "row", question, marks: [] };
    const draft = begin(marked);
    for (const [column, heading] of headings.entries()) {
      const cell = cells[column]?.trim() ?? "";
      const marks = cell ? readCell(cell, heading, meanings[column], draft) : [];
      const doubts = marks.flatMap((each) => each.doubts.map((doubt) => ({ text: each.text, ...doubt })));
      marked.marks.push(mark(cell, [...new Set(marks.map(({ became }) => became))].join(", "), ...doubts));
    }
    return marked;
  });
  const marks = headings.map((text, column) => ({ ...mark(text, ""), column: meanings[column] }));
  return [{ line: header.index + 1, shape: "header", question: "", marks }, ...lines];
}

function columnMeaning(heading: string, vocabulary: Vocabulary): string {
  if (!hasForm("value", heading, vocabulary) && !vocabulary.chosen(heading)) return "";
  if (meaningOf(heading, vocabulary)?.kind === "armor") return "section.armor";
  const kind = (["attribute", "number", "section", "skill", "npcSkill"] as const).find((each) =>
    vocabulary[each](heading),
  );
  return kind ? `${kind}.${vocabulary[kind](heading)}` : "";
}

function readCell(cell: string, heading: string, meaning: string | undefined, draft: Draft): Mark[] {
  const text = `${heading} ${plain(cell)}`;
  const section = meaning === NAME ? "name" : draft.vocabulary.section(heading);
  const figure = meaning === NAME ? undefined : figureAt(text, 0, draft.vocabulary);
  if (figure?.text === text) return [draft.figure(figure)];
  if (!meaning) return [heading ? draft.keep(`${heading}: ${cell}`, "label", heading) : draft.keep(cell, "text")];
  if (!fold(cell)) return [];
  if (section) return cell.split("\n").flatMap((line) => draft.part(section, line.trim()));
  return meaning.startsWith("skill.") ? draft.part("skills", text) : [draft.keep(text, "value")];
}
