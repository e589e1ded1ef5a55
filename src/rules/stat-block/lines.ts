import { readItem, readSkill } from "./entries.ts";
import { readList } from "./lists.ts";
import { scanScores } from "./scores.ts";
import type { Piece, Section } from "./stat-block.ts";
import { masked, plain, undecorated } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

const LABEL = /^[*_]*(\p{L}+(?: \p{L}+)?)(?:[*_]*\s*(?:[:=]|\t|$)[*_]*|\.?[*_]{2,}|\s+[–—-]\s)\s*/u;
const INNER_LABEL = /(?<=[\s,;|.])[*_]{0,3}(\p{L}{1,20})[*_]{0,3}:/gu;
const RULE = /^(?:[-_=*~]{3,}|`{3}\w*)$/;
const TABLE_RULE = /^[|:][\s|:-]*$/;

export interface Line extends Piece {
  /** Absent from a line that only its neighbours can explain: a name, a wrapped line or prose. */
  readonly section?: Section;
  /** The whole line, as notes keep it. */
  readonly raw: string;
  readonly afterGap: boolean;
  readonly isHeading: boolean;
  /** Whether a label, and not just its contents, says what it is. */
  readonly isLabelled?: boolean;
  /** The first attribute that it names. */
  readonly opens?: string;
}

export function isNotes(section: Section | undefined): boolean {
  return section === "notes" || section === "publicNotes";
}

/** Says what each line is, as far as it shows by itself. Several sections on one line become several lines. */
export function sortLines(texts: readonly string[], vocabulary: Vocabulary): Line[] {
  const lines: Line[] = [];
  let afterGap = true;
  // Under a label of notes, `>` marks a line that is to be kept whatever it looks like.
  let quoting: Section | undefined;
  for (const [index, written] of texts.entries()) {
    const raw = written.trim();
    const place = { line: index + 1, raw, afterGap, isHeading: false };
    if (quoting && raw.startsWith(">")) {
      lines.push({ ...place, text: raw.slice(1).trim(), section: quoting, isLabelled: true });
      continue;
    }
    const { text, isHeading } = undecorated(raw);
    if (TABLE_RULE.test(text)) continue;
    quoting = undefined;
    afterGap = RULE.test(text) || !/[^\s,;\p{Cf}]/u.test(text);
    if (afterGap) continue;

    const following = (): string => undecorated(texts[index + 1] ?? "").text;
    for (const [order, part] of partsOf(text, vocabulary).entries()) {
      const sorted = sort(part, vocabulary, following);
      lines.push({
        ...place,
        ...sorted,
        isHeading,
        ...(part !== text && { raw: part }),
        ...(order > 0 && { afterGap }),
      });
      if (isNotes(sorted.section) && !raw.startsWith(">")) quoting = sorted.section;
    }
  }
  return lines;
}

function labelOf(text: string, vocabulary: Vocabulary): { section: Section; text: string } | undefined {
  const [found = "", word = ""] = LABEL.exec(text) ?? [];
  const section = vocabulary.section(word);
  return section && { section, text: text.slice(found.length) };
}

function partsOf(text: string, vocabulary: Vocabulary): string[] {
  const label = labelOf(text, vocabulary);
  if (isNotes(label?.section)) return [text];
  const starts = [0];
  for (const { index, 1: word = "" } of text.includes(":") ? masked(text).matchAll(INNER_LABEL) : []) {
    const section = vocabulary.section(word);
    if (section && index >= text.length - (label?.text ?? text).length) starts.push(index);
    if (isNotes(section)) break;
  }
  const [head = "", ...others] = starts.map((start, index) => text.slice(start, starts[index + 1]).trim());
  if (label) return [head, ...others];
  const parts = withoutName(head, vocabulary);
  // Prose may well hold the word "gear" and a colon.
  return parts.length > 1 || scoreLine(head, vocabulary) ? [...parts.filter(Boolean), ...others] : [text];
}

/** Splits `Ork: STR 14, END 12, AGI 9`, with or without its colon, after the name. */
function withoutName(text: string, vocabulary: Vocabulary): string[] {
  for (const { index, 1: word = "" } of text.slice(0, 200).matchAll(/(?<!\p{L})[*_]*(\p{L}+)[*_:=. ]*\d/gu)) {
    if (!vocabulary.attribute(word)) continue;
    const [, name = "", mark] = /^(.*?\S)(?:(\s*[:,;|\t]|\s[–—-])[*_]*\s*|\s+)$/.exec(text.slice(0, index)) ?? [];
    const bare = name.replace(/ \d+$/, "");
    if (!name || /\d/.test(bare) || vocabulary.number(bare) || scoreLine(text, vocabulary)) return [text];
    const rest = text.slice(index);
    const { length } = scanScores([{ line: 0, text: rest }], vocabulary).scores;
    // `In a rage he has STR 18, END 14, AGI 9` is a sentence.
    const mayBeProse = !mark && /(?:^|\s)\p{Ll}\S*$/u.test(name);
    if (length < (mayBeProse ? Object.keys(vocabulary.words.attributes).length : 3)) return [text];
    return [vocabulary.section(name) === "attributes" ? "" : name, rest];
  }
  return [text];
}

/** The first attribute of a line that starts with scores, and is not a sentence that happens to. */
function scoreLine(text: string, vocabulary: Vocabulary, following?: () => string): string | undefined {
  const words = plain(text.slice(0, 400)).match(/\p{L}+/gu) ?? [];
  const opens = vocabulary.attribute(words[0] ?? "");
  if (!opens) return undefined;
  const named = words.filter((word) => vocabulary.attribute(word)).length;
  if (/\d/.test(text))
    return named === words.length || named > 2 || (named > 1 && named * 2 >= words.length) ? opens : undefined;
  return named === words.length && (named > 2 || /^[|\s*]*\d/.test(following?.() ?? "")) ? opens : undefined;
}

function sort(
  text: string,
  vocabulary: Vocabulary,
  following: () => string,
): Pick<Line, "text" | "section" | "isLabelled" | "opens"> {
  const label = labelOf(text, vocabulary) ?? looseLabelOf(text, vocabulary);
  if (label)
    return {
      ...label,
      isLabelled: true,
      opens: label.section === "attributes" ? scoreLine(label.text, vocabulary) : undefined,
    };
  const opens = scoreLine(text, vocabulary, following);
  return opens ? { text, section: "attributes", opens } : { text };
}

/** A label without its colon counts only if what follows bears it out: `Gear Golem` is a name. */
function looseLabelOf(text: string, vocabulary: Vocabulary): { section: Section; text: string } | undefined {
  const [, word = "", rest = ""] = /^(\p{L}+(?: \p{L}+(?= \w{1,3}$))?)\.? +(.*)$/su.exec(text) ?? [];
  const section = vocabulary.section(word) ?? vocabulary.section(word.split(" ")[0] ?? "");
  if (section === "powerRank") return vocabulary.rank(rest) === undefined ? undefined : { section, text: rest };
  if (section !== "skills" && section !== "gear") return undefined;
  const listed = text.replace(/^\S+ +/, "");
  const entries = readList<unknown>([{ line: 0, text: listed }], vocabulary, (entry) =>
    section === "skills" ? readSkill(entry, vocabulary) : readItem(entry, section, vocabulary),
  );
  return entries.some(({ entry }) => entry) ? { section, text: listed } : undefined;
}
