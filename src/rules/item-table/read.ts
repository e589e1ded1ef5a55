import { TEXT_LENGTH_LIMIT } from "../limits.ts";
import { own } from "../records.ts";
import { plain } from "../stat-block/text.ts";
import {
  hasOpenQuote,
  isOverBytes,
  linesOf,
  rowsUnder,
  titleOn,
  unguarded,
  type Header,
  type Row,
} from "../table/table.ts";
import { fold, spelling } from "../text/fold.ts";
import { columnsFor } from "./columns.ts";
import { Fields } from "./fields.ts";
import { Headings } from "./headings.ts";
import {
  ITEM_TABLE_LIMITS,
  OverItemLimit,
  type Heading,
  type ItemProblem,
  type ItemReading,
  type ItemRow,
  type ItemType,
  type ItemWords,
  type Kind,
} from "./item-table.ts";
import { likeliestType, readRow, type Cell, type RowContext } from "./read-row.ts";

export interface TableOptions {
  /** For a heading, the key of the column that it means, or blank to leave it out. */
  readonly columns?: Readonly<Record<string, string>> | undefined;
  /** For the rows that give no type. */
  readonly type?: ItemType | undefined;
  /** The type of the item that a row would update, if there is one. */
  readonly existing?: (name: string, identifier: string) => ItemType | undefined;
}

/** Reads one or more tables with an item in each row. Throws only `OverItemLimit`. */
export function readItemTable(text: string, words: ItemWords, options: TableOptions = {}): ItemReading {
  if (isOverBytes(text, ITEM_TABLE_LIMITS.bytes)) throw new OverItemLimit("bytes");
  return new TableReader(linesOf(text), words, options).read();
}

class TableReader {
  readonly #headings: Headings;
  readonly #context: RowContext;
  readonly #rows: ItemRow[] = [];
  readonly #problems: ItemProblem[] = [];
  readonly #met = new Map<string, Heading>();
  readonly #firstLines = new Map<string, number>();
  /** What the latest title says that the rows under it are. */
  #kind: Kind | undefined;
  #count = 0;

  constructor(
    private readonly lines: readonly string[],
    private readonly words: ItemWords,
    private readonly options: TableOptions,
  ) {
    this.#headings = new Headings(words, options.columns ?? {});
    this.#context = { columns: columnsFor(words), fields: new Fields(words), problems: this.#problems };
  }

  read(): ItemReading {
    const { lines } = this;
    let header = this.#headings.first(lines);
    const start = lines.findIndex((line) => line.trim());
    if (!header && start >= 0) this.#problems.push({ line: start + 1, kind: "noHeader", text: lines[start] ?? "" });
    for (const [index, line] of lines.slice(0, header?.index ?? 0).entries()) {
      const title = header && titleOn(line, header.delimiter);
      if (title) this.#title(index + 1, title);
    }
    while (header) header = this.#table(header);
    const problems = this.#problems.toSorted((a, b) => a.line - b.line);
    return { rows: this.#rows, headings: [...this.#met.values()], problems };
  }

  /** Reads on through further headers, and returns the first that needs the lines to be split anew. */
  #table(first: Header): Header | undefined {
    let headings = this.#header(first, true);
    let isUnderTitle = false;
    const unknown = new Set<Heading>();
    for (const row of rowsUnder(first, this.lines)) {
      if (++this.#count > 2 * ITEM_TABLE_LIMITS.rows) throw new OverItemLimit("rows");
      const next = this.#headings.later(this.lines, row.line - 1);
      if (next && next.delimiter !== first.delimiter) return next;
      const cells = row.cells.map((cell) => textOf(cell, first));
      const filled = cells.filter(Boolean);
      const isTitle = !next && filled.length === 1 && this.#isTitle(row, filled[0] ?? "", headings);
      if (next) headings = this.#header(next, isUnderTitle);
      else if (isTitle) this.#title(row.line, filled[0] ?? "");
      else if (hasOpenQuote(row)) this.#problems.push({ line: row.line, kind: "quote", text: row.text });
      else if (cells.slice(headings.length).some(Boolean))
        this.#problems.push({ line: row.line, kind: "shifted", text: row.text });
      else {
        for (const [column, heading] of headings.entries()) {
          const text = cells[column];
          if (heading.key || !text || unknown.has(heading) || own(this.options.columns ?? {}, heading.text) === "")
            continue;
          this.#problems.push({ line: row.line, kind: "column", text, column: heading.text });
          if (heading.text) unknown.add(heading);
        }
        this.#row(
          row,
          headings.map(({ key, text: heading, isKnown }, column) => ({
            key,
            heading,
            isKnown,
            text: cells[column] ?? "",
          })),
        );
      }
      isUnderTitle = isTitle;
    }
    return undefined;
  }

  #header(header: Header, isUnderTitle: boolean): Heading[] {
    if (header.cells.findLastIndex(Boolean) >= ITEM_TABLE_LIMITS.columns) throw new OverItemLimit("columns");
    const headings = this.#headings.of(header).slice(0, ITEM_TABLE_LIMITS.columns);
    const named = headings.find(({ key }) => key === "name");
    this.#kind = this.#headings.kindIn(named?.text ?? "") ?? (isUnderTitle ? this.#kind : undefined);
    const seen = new Set<string>();
    return headings.map((heading) => {
      const { text, key } = heading;
      if (text) this.#met.set(text, heading);
      if (!key || key === "description" || !seen.has(key)) {
        seen.add(key);
        return heading;
      }
      this.#problems.push({ line: header.index + 1, kind: "twice", text });
      return { ...heading, key: "unused" };
    });
  }

  /** A row with one cell is an item, unless it is set off, names a type, or is not a row at all. */
  #isTitle({ cells, text }: Row, only: string, headings: readonly Heading[]): boolean {
    if (headings.length === 1) return false;
    return cells.length === 1 || /^[|\s]*[*_#]/.test(text) || this.#headings.kindIn(only) !== undefined;
  }

  #title(line: number, text: string): void {
    this.#kind = this.#headings.kindIn(text);
    this.#problems.push({
      line,
      text,
      ...(this.#kind ? { kind: "heading", type: this.#kind.type } : { kind: "title" }),
    });
  }

  /** In a table of spells or weapons, Type may be that of the damage. */
  #retyped(cell: Cell): Cell {
    const isDamage =
      cell.key === "type" &&
      !this.#context.fields.isNone(cell.text) &&
      this.#context.columns.damageType?.spell?.read(cell.text);
    return isDamage ? { ...cell, key: "damageType" } : cell;
  }

  #row({ line, text: whole }: Row, written: readonly Cell[]): void {
    const cells = written.map((cell) => this.#retyped(cell));
    const cell = (key: string): string => cells.find((each) => each.key === key)?.text ?? "";
    const name = cell("name")
      .replaceAll(/\s*\n\s*/g, " ")
      .normalize();
    const isTotal = !cell("type") && this.words.total.some((word) => fold(word) === fold(name));
    if (isTotal) return void this.#problems.push({ line, kind: "title", text: name });
    if (!name || name.length > TEXT_LENGTH_LIMIT)
      return void this.#problems.push({ line, kind: "noName", text: whole });

    const stated = this.#headings.kindIn(cell("type"));
    const existing = this.options.existing?.(name, cell("identifier"));
    const chosen =
      this.options.type && this.options.type !== this.#kind?.type ? { type: this.options.type } : this.#kind;
    const kind = stated ?? chosen ?? { type: existing ?? likeliestType(cells, this.#context) };
    if (cell("type") && !stated) this.#problems.push({ line, kind: "type", text: cell("type"), name, type: kind.type });

    const key = `${kind.type} ${spelling(name) || name}`;
    const firstLine = this.#firstLines.get(key);
    if (firstLine) this.#problems.push({ line, kind: "repeated", text: `${firstLine}`, name });
    else this.#firstLines.set(key, line);
    const row = readRow({ line, name, isNew: existing !== kind.type }, kind, cells, this.#context);
    if (this.#rows.push(row) > ITEM_TABLE_LIMITS.rows) throw new OverItemLimit("rows");
  }
}

/** Only Markdown has emphasis to take off. In a spreadsheet, a star is a star. */
function textOf(cell: string, { delimiter }: Header): string {
  const trimmed = cell.replaceAll(/^[\s\u200B\uFEFF]+|[\u200B\uFEFF]/g, "").trimEnd();
  return delimiter === "|"
    ? trimmed
        .split(/<br ?\/?>/i)
        .map(plain)
        .join("\n")
    : unguarded(trimmed);
}
