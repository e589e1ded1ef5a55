import { withoutSpeakers } from "./chat-log.ts";
import { findHeader } from "./header.ts";
import { readTable } from "./read-table.ts";
import { readText } from "./read-text.ts";
import { OverLimit, STAT_BLOCK_LIMITS, type Reading, type Words } from "./stat-block.ts";
import { Vocabulary } from "./vocabulary.ts";

/** A line, a cell or an entry of a list. */
const PART = /[^\s,;|•·\u0085][^\t\n\r\f\u0085\u2028\u2029,;|•·]*/g;
const DESCRIBED = /\[\s*\p{L}/gu;

/** Reads stat blocks or the rows of a spreadsheet. Throws only `OverLimit`. */
export function readBlocks(text: string, words: Words): Reading {
  const { bytes, parts, described } = STAT_BLOCK_LIMITS;
  // oxlint-disable-next-line no-undef -- Node and browsers both have it, and it is pure.
  if (text.length > bytes || new TextEncoder().encode(text).length > bytes) throw new OverLimit("bytes");
  if ((text.match(PART)?.length ?? 0) > parts) throw new OverLimit("parts");
  if ((text.match(DESCRIBED)?.length ?? 0) > described) throw new OverLimit("described");
  const vocabulary = new Vocabulary(words);
  const lines = withoutSpeakers(text.split(/\r\n|[\n\r\f\u0085\u2028\u2029]/), vocabulary);
  const header = findHeader(lines, vocabulary);
  const { blocks, problems } = header ? readTable(lines, header, vocabulary) : readText(lines, vocabulary);
  return { blocks, problems: problems.toSorted((a, b) => a.line - b.line) };
}
