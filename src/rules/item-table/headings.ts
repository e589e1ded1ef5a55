import { own } from "../records.ts";
import { plain } from "../stat-block/text.ts";
import { finder } from "../stat-block/vocabulary.ts";
import { headersAt, markdownHeaderAt, type Header } from "../table/table.ts";
import { fold } from "../text/fold.ts";
import { KINDS, type Heading, type ItemWords, type Kind } from "./item-table.ts";

/** How far down the first header is looked for. */
const FIRST_LINES = 100;
/** In words. A longer line is prose, which says nothing about the rows under it. */
const LONGEST_TITLE = 6;

/** Knows a header when it sees one, and what its headings and the titles near it say. */
export class Headings {
  readonly #column: (text: string) => string | undefined;
  readonly #kind: (text: string) => keyof typeof KINDS | undefined;

  /** `meanings` has the GM's word on a heading: a column's key, or blank to leave it out. */
  constructor(
    private readonly words: ItemWords,
    private readonly meanings: Readonly<Record<string, string>>,
  ) {
    this.#column = finder(words.columns);
    this.#kind = finder(words.kinds);
  }

  /** Where no line has a heading that we know, the first with several cells is the header, for the GM to explain. */
  first(lines: readonly string[]): Header | undefined {
    const indexes = [...lines.slice(0, FIRST_LINES).keys()];
    const headers = indexes.flatMap((index) => this.#headersAt(lines, index));
    const filled = ({ cells }: Header): number => cells.filter((cell) => fold(cell)).length;
    const only = indexes.find((index) => this.#column(lines[index] ?? "") === "name");
    const found = headers.find((header) => this.#known(header) >= 2) ?? headers.find((header) => filled(header) >= 2);
    const isList = only !== undefined && (!found || (only < found.index && this.#known(found) < 2));
    return isList ? { index: only, delimiter: "\t", cells: [lines[only] ?? ""] } : found;
  }

  /** A header further down must be plain to see, or a row of words could pass for one. */
  later(lines: readonly string[], index: number): Header | undefined {
    const marked = markdownHeaderAt(lines, index);
    if (marked) return marked;
    const isMain = (cell: string): boolean => this.#column(cell) === "name" || this.#typeIn(cell) !== undefined;
    return this.#headersAt(lines, index).find((header) => {
      const filled = header.cells.filter((cell) => fold(cell));
      return filled.some(isMain) && this.#known(header) >= Math.max(2, filled.length * 0.6);
    });
  }

  /** With no column called Name, the first holds the names: a price list heads it `Weapon` or `Goods`. */
  of({ cells }: Header): Heading[] {
    const texts = cells.map(plain);
    const keys = texts.map((text) => this.#keyOf(text));
    const first = texts.findIndex((text) => fold(text));
    const hasName = texts.some((text, column) => (own(this.meanings, text) ?? keys[column]) === "name");
    if (!hasName && (!keys[first] || this.#typeIn(texts[first] ?? ""))) keys[first] = "name";
    return texts.map((text, column) => ({
      text,
      key: own(this.meanings, text) ?? keys[column] ?? "",
      isKnown: keys[column] !== undefined,
    }));
  }

  /** The one type that a text names, as `Simple ranged weapons` does and `Weapons and armor` does not. */
  kindIn(text: string): Kind | undefined {
    const words = text.match(/[\p{L}\p{M}]+/gu) ?? [];
    if (words.length > LONGEST_TITLE) return undefined;
    const whole = this.#kind(text);
    const keys = whole
      ? [whole]
      : words.flatMap((word, index) => [this.#kind(word), this.#kind(`${word} ${words[index + 1]}`)]);
    const kinds = keys.flatMap((key): Kind | [] => (key ? KINDS[key] : []));
    const [first] = kinds;
    if (!first || kinds.some(({ type }) => type !== first.type)) return undefined;
    return kinds.find(({ values }) => values) ?? first;
  }

  /** `Price (gp)` is Price. A unit in brackets that we do not know could change what the numbers mean. */
  #keyOf(text: string): string | undefined {
    const [, name = "", unit = ""] = /^(.+?) ?[([](.+)[)\]]$/.exec(text) ?? [];
    const { money, metres } = this.words.units;
    const isOurs = [...money, ...metres, ...this.words.mana, ...this.words.bulk].some(
      (word) => fold(word) === fold(unit),
    );
    return this.#column(text) ?? (isOurs ? this.#column(name) : undefined);
  }

  #typeIn(cell: string): string | undefined {
    const key = this.#kind(cell);
    return key && KINDS[key].type === key ? key : undefined;
  }

  #known({ cells }: Header): number {
    const first = cells.find((cell) => fold(cell)) ?? "";
    return cells.filter((cell) => this.#keyOf(plain(cell)) ?? (cell === first && this.#typeIn(cell))).length;
  }

  /** Those of a line's readings that have no number in them, with the likeliest first. */
  #headersAt(lines: readonly string[], index: number): Header[] {
    const headers = headersAt(lines, index).filter(
      ({ cells }) => !cells.some((cell) => /^\W*\d[\d\W]*$|\dd\d/.test(cell)),
    );
    return headers.toSorted((a, b) => this.#known(b) - this.#known(a));
  }
}
