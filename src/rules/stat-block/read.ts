import { OverLimit, type Choices, type MarkedLine } from "../table/marks.ts";
import { isOverBytes, linesOf, rowsUnder } from "../table/table.ts";
import { Draft, type Begin } from "./draft.ts";
import { linesIn } from "./lines.ts";
import { headerAt, ownRows, readTable } from "./read-table.ts";
import { readText } from "./read-text.ts";
import { STAT_BLOCK_LIMITS, type Reading, type Words } from "./stat-block.ts";
import { Vocabulary } from "./vocabulary.ts";

/** A line, a cell or an entry of a list. */
const PART = /[^\s,;|•·\u0085][^\t\n\r\f\u0085\u2028\u2029,;|•·]*/g;
const DESCRIBED = /\[\s*\p{L}/gu;
/** A chat puts a time before each line, and perhaps the speaker's name. */
const CHAT_PREFIX = /^\uFEFF?(?:\[\d\d?:\d\d[^\]]{0,20}\] ?(?:<[^<>]{1,40}> |([^:,;|\t]{1,40}): )?|<\p{L}+> )/u;

/** Reads stat blocks and tables of NPCs, in any mix. It throws only `OverLimit`. */
export function readBlocks(text: string, words: Words, choices: Choices = {}): Reading {
  const { bytes, parts, described, npcs } = STAT_BLOCK_LIMITS;
  if (isOverBytes(text, bytes)) throw new OverLimit("bytes");
  if ((text.match(PART)?.length ?? 0) > parts) throw new OverLimit("parts");
  if ((text.match(DESCRIBED)?.length ?? 0) > described) throw new OverLimit("described");
  const vocabulary = new Vocabulary(words, choices);
  const unspoken = (_: string, speaker = ""): string => (vocabulary.section(speaker) ? `${speaker}: ` : "");
  const texts = linesOf(text).map((line) => line.replace(CHAT_PREFIX, unspoken));

  const drafts = new Map<MarkedLine, Draft>();
  const begin: Begin = (first) => {
    const draft = new Draft(vocabulary);
    if (drafts.set(first, draft).size > npcs) throw new OverLimit("npcs");
    return draft;
  };
  const between = (from: number, to?: number): MarkedLine[] =>
    readText(linesIn(texts.slice(from, to), from + 1, vocabulary), vocabulary, begin);
  const headers = texts.flatMap((_, index) => headerAt(texts, index, vocabulary) ?? []);
  const passages = [between(0, headers[0]?.index)];
  for (const [order, header] of headers.entries()) {
    const end = headers[order + 1]?.index;
    const rows = ownRows(rowsUnder(header, texts, end));
    passages.push(readTable(header, rows, vocabulary, begin), between(rows.at(-1)?.lastLine ?? header.index + 1, end));
  }

  const lines = passages.flat();
  for (const [index, line] of lines.entries()) {
    const draft = drafts.get(line);
    line.marks.find((each) => each.text)?.doubts.push(...(draft?.finish() ?? []));
    line.owner = draft?.block.name ?? (line.question.startsWith("line:") ? lines[index - 1]?.owner : undefined);
    line.isFirst = draft !== undefined;
  }
  return { blocks: [...drafts.values()].map(({ block }) => block), lines };
}
