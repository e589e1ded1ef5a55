import { isOverBytes, linesOf, rowsUnder, titleOn } from "../table/table.ts";
import { withoutSpeakers } from "./chat-log.ts";
import type { Draft } from "./draft.ts";
import { findHeaders, type NpcHeader } from "./header.ts";
import { sortLines } from "./lines.ts";
import { ownRows, readTable } from "./read-table.ts";
import { readText } from "./read-text.ts";
import { OverLimit, STAT_BLOCK_LIMITS, type Problem, type Reading, type Words } from "./stat-block.ts";
import { Vocabulary } from "./vocabulary.ts";

/** A line, a cell or an entry of a list. */
const PART = /[^\s,;|•·\u0085][^\t\n\r\f\u0085\u2028\u2029,;|•·]*/g;
const DESCRIBED = /\[\s*\p{L}/gu;

/** Reads stat blocks and tables of NPCs, in any mix. Throws only `OverLimit`. */
export function readBlocks(text: string, words: Words): Reading {
  const { bytes, parts, described, npcs } = STAT_BLOCK_LIMITS;
  if (isOverBytes(text, bytes)) throw new OverLimit("bytes");
  if ((text.match(PART)?.length ?? 0) > parts) throw new OverLimit("parts");
  if ((text.match(DESCRIBED)?.length ?? 0) > described) throw new OverLimit("described");
  const vocabulary = new Vocabulary(words);
  const lines = withoutSpeakers(linesOf(text), vocabulary);
  const strays: Problem[] = [];

  const readAbove = (header: NpcHeader | undefined, from: number): Draft[] => {
    const texts = lines.slice(from, header?.index);
    const sorted = sortLines(texts, vocabulary, from + 1);
    if (!header || sorted.some(({ opens }) => opens)) return readText(sorted, vocabulary, strays);
    for (const [index, line] of texts.entries()) {
      const title = titleOn(line, header.delimiter);
      if (title) strays.push({ line: from + index + 1, kind: "title", text: title });
    }
    return [];
  };

  const headers = findHeaders(lines, vocabulary);
  const drafts = readAbove(headers[0], 0);
  for (const [order, header] of headers.entries()) {
    const next = headers[order + 1];
    const rows = ownRows(rowsUnder(header, lines, next?.index), header, vocabulary);
    drafts.push(...readTable(rows, header, vocabulary, strays));
    drafts.push(...readAbove(next, rows.at(-1)?.lastLine ?? header.index + 1));
    if (drafts.length > npcs) throw new OverLimit("npcs");
  }
  const finished = drafts.map((draft) => draft.finish());
  return {
    blocks: finished.map(({ block }) => block),
    spans: drafts.map(({ span }) => span),
    problems: [...strays, ...finished.flatMap(({ problems }) => problems)].toSorted((a, b) => a.line - b.line),
  };
}
