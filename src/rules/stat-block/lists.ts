import type { Piece } from "./stat-block.ts";
import { plain, splitOutside } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

const SEPARATOR = /[,;|•·]/;

/** No entry is longer, which keeps the work on one in bounds. */
const LONGEST_ENTRY = 2000;

export interface Listed<Entry> extends Piece {
  /** Absent if the text was not understood. */
  readonly entry?: Entry;
}

/** Reads a list that may be wrapped anywhere, even inside an entry, or may have an entry on each line. */
export function readList<Entry>(
  lines: readonly Piece[],
  vocabulary: Vocabulary,
  readEntry: (text: string) => Entry | undefined,
): Listed<Entry>[] {
  const read = (text: string): Entry | undefined =>
    text.length > LONGEST_ENTRY ? undefined : readEntry(plain(text).replace(/\.$/, ""));

  const readFragment = ({ line, text }: Piece): Listed<Entry>[] => {
    const entry = read(text);
    if (entry) return [{ line, text, entry }];
    if (vocabulary.small(text) === "none" || /^[-–—*_\s]*$/.test(text)) return [];
    const parts = text
      .replaceAll(/[\p{L}&]+/gu, (word) => (word === "&" || vocabulary.small(word) === "and" ? "\t" : word))
      .split("\t")
      .filter((part) => part.trim());
    const entries = parts.map((part) => ({
      line,
      text: part.trim(),
      entry: parts[0] === text ? undefined : read(part),
    }));
    const isSplit = entries.some((part) => part.entry) && (text.includes("\t") || entries.every((part) => part.entry));
    return isSplit ? entries : [{ line, text }];
  };

  // A line that is only a number is a page's, and must not become a count or a rank.
  const isPageNumber = (piece: Piece, index: number): boolean => index > 0 && /^\d+$/.test(piece.text);
  const wrapped = lines.filter((piece, index) => !isPageNumber(piece, index));
  const rows = wrapped.map(({ line, text }) => splitOutside(text, SEPARATOR).map((part) => ({ line, text: part })));
  let inSentence = false;
  const entries = rows.flatMap((row, index): Listed<Entry>[] => {
    const whole = wrapped[index] as Piece;
    if (inSentence && /^\p{Ll}/u.test(whole.text)) return [{ line: whole.line, text: whole.text }];
    const last = row.at(-1);
    const next = rows[index + 1];
    if (last?.text && next?.[0]?.text) {
      const joined = `${last.text} ${next[0].text}`;
      if (read(joined) && !(read(last.text) && read(next[0].text))) {
        next[0] = { line: last.line, text: joined };
        row.pop();
      }
    }
    const listed = row.flatMap(readFragment);
    const isApart = index > 0 && row[0]?.line === whole.line && row.at(-1) === last;
    const isAfterList = isApart && rows[index - 1]?.at(-1)?.text !== "";
    inSentence = isAfterList && isSentence(whole.text, listed);
    // Prose is kept in one piece, and gives no entries even if it mentions some.
    const isProse = inSentence || (isApart && listed.length > 1 && listed.every(({ entry }) => !entry));
    return isProse ? [{ line: whole.line, text: whole.text }] : listed;
  });
  return [...entries, ...lines.filter(isPageNumber).map(({ line, text }) => ({ line, text }))];
}

function isSentence(text: string, listed: readonly Listed<unknown>[]): boolean {
  const unknown = listed.filter(({ entry }) => !entry);
  const isClosed = /[.!?]$/.test(text);
  return unknown.some((part) => (part.text.match(/(?<!\S)\p{Ll}/gu) ?? []).length >= (isClosed ? 1 : 3));
}
