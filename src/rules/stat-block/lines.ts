import { readerFor, readSkill, withoutRankWord } from "./entries.ts";
import { looksLikeTrait } from "./features.ts";
import { splitFigures } from "./figures.ts";
import { readList } from "./lists.ts";
import { scanScores } from "./scores.ts";
import type { Piece, Section } from "./stat-block.ts";
import { masked, plain, undecorated } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

const LABEL = /^[*_]*(\p{L}+(?: \p{L}+){0,2})(?:[*_]*\s*(?:[:=]|\t|$)[*_]*|\.?[*_]{2,}|\s+[–—-]\s)\s*/u;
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
  readonly isBullet: boolean;
  /** One number, such as `HP 60`, which no later line goes on with. */
  readonly isFigure?: boolean;
  /** Whether a label, and not just its contents, says what it is. */
  readonly isLabelled?: boolean;
  /** The first attribute that it names. */
  readonly opens?: string;
}

export function isNotes(section: Section | undefined): boolean {
  return section === "notes" || section === "publicNotes";
}

type Sorted = Pick<Line, "text" | "section" | "isLabelled" | "isFigure" | "opens">;

export function isFeatures(section: Section | undefined): boolean {
  return section === "traits" || section === "attacks";
}

/** Says what each line is, as far as it shows by itself. Several sections on one line become several lines. */
export function sortLines(texts: readonly string[], vocabulary: Vocabulary, firstLine = 1): Line[] {
  const lines: Line[] = [];
  let afterGap = true;
  // Under a label of notes, `>` marks a line that is to be kept whatever it looks like.
  let quoting: Section | undefined;
  for (const [index, written] of texts.entries()) {
    const raw = quoting ? written.trim() : withoutColumnHeads(written.trim(), vocabulary);
    const place = { line: index + firstLine, raw, afterGap, isHeading: false, isBullet: false };
    if (quoting && raw.startsWith(">")) {
      lines.push({ ...place, text: raw.slice(1).trim(), section: quoting, isLabelled: true });
      continue;
    }
    const { text, isHeading, isBullet } = undecorated(raw);
    if (TABLE_RULE.test(text) || isColumnHeads(text, vocabulary)) continue;
    quoting = undefined;
    afterGap = RULE.test(text) || !/[^\s,;\p{Cf}]/u.test(text);
    if (afterGap) continue;

    const below = texts.slice(index + 1, index + 20);
    const parts = partsOf(text, vocabulary);
    const isUnderScores = lines.at(-1)?.section === "attributes";
    const sorted = parts.flatMap((part) =>
      sort(part, vocabulary, below, isUnderScores).map((each) => ({
        ...each,
        raw: part === text ? raw : part,
      })),
    );
    for (const [order, each] of sorted.entries()) {
      lines.push({ ...place, ...each, isHeading, isBullet, ...(order > 0 && { afterGap }) });
      if (isNotes(each.section) && !raw.startsWith(">")) quoting = each.section;
    }
  }
  return lines;
}

/** `Characteristics Attributes Skills`, or `MOD SAVE`. */
function isColumnHeads(text: string, vocabulary: Vocabulary): boolean {
  const words = /[\d:]/.test(text) || text.length > 200 ? [] : (text.match(/\p{L}+/gu) ?? []);
  const isHead = (word: string): boolean =>
    vocabulary.small(word) === "columnWord" || ["attributes", "skills"].includes(vocabulary.section(word) ?? "");
  return words.length > 1 && words.every(isHead);
}

/** A PDF runs the last line of one frame into the first of the next: `Physical 70Characteristics Attributes Skills`. */
function withoutColumnHeads(text: string, vocabulary: Vocabulary): string {
  const start = text.slice(0, 400).search(/(?<=\S)\p{Lu}\p{Ll}+(?: +\p{L}+){2}$/u);
  return start > 0 && isColumnHeads(text.slice(start), vocabulary) ? text.slice(0, start) : text;
}

function labelOf(text: string, vocabulary: Vocabulary): { section: Section; text: string } | undefined {
  const [found = "", word = ""] = LABEL.exec(text) ?? [];
  const section = vocabulary.section(word);
  const rest = text.slice(found.length);
  // `Attack: +4 to hit` is the middle of an attack, and `**Attack**. It bites once.` is one by that name.
  const isNoLabel = isFeatures(section) && /^[-+−]\d|^\. \p{Lu}\S* \p{Ll}/u.test(rest);
  return section && !isNoLabel ? { section, text: rest } : undefined;
}

function partsOf(text: string, vocabulary: Vocabulary): string[] {
  const label = labelOf(text, vocabulary);
  if (isNotes(label?.section)) return [text];
  const starts = [0];
  for (const { index, 1: word = "" } of text.includes(":") ? masked(text).matchAll(INNER_LABEL) : []) {
    const section = vocabulary.section(word);
    // An attack's own text says `Melee Weapon Attack:`.
    if (section === "attacks" && label?.section === section) continue;
    if (section && index >= text.length - (label?.text ?? text).length) starts.push(index);
    if (isNotes(section)) break;
  }
  const [head = "", ...others] = starts.map((start, index) => text.slice(start, starts[index + 1]).trim());
  if (label ?? splitFigures(head, vocabulary)) return [head, ...others];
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
function scoreLine(text: string, vocabulary: Vocabulary, below: readonly string[] = []): string | undefined {
  const words = plain(text.slice(0, 400)).match(/\p{L}+/gu) ?? [];
  const opens = vocabulary.attribute(words[0] ?? "");
  // `Strength Drain. It saps` and so on is a trait, whatever attributes it goes on to name.
  if (
    !opens ||
    (!vocabulary.attribute(words[1] ?? "") &&
      /^\p{L}+ [^\d.]+\. /u.test(plain(text)) &&
      looksLikeTrait({ line: 0, text }, vocabulary))
  )
    return undefined;
  const named = words.filter((word) => vocabulary.attribute(word)).length;
  if (/\d/.test(text))
    return named === words.length || named > 2 || (named > 1 && named * 2 >= words.length) ? opens : undefined;
  return named === words.length && (named > 2 || isAboveNumbers(below, vocabulary)) ? opens : undefined;
}

/** Attributes may stand one to a line, above one row of all their scores. */
function isAboveNumbers(below: readonly string[], vocabulary: Vocabulary): boolean {
  const next = below.map((line) => undecorated(line).text).find((text) => text && !vocabulary.attribute(text));
  return /^[|\s*]*[-+−]?\d/.test(next ?? "");
}

function sort(text: string, vocabulary: Vocabulary, below: readonly string[], isUnderScores: boolean): Sorted[] {
  const label = labelOf(text, vocabulary);
  const isScores =
    label?.section === "attributes" || (label?.section === "traits" && !!scoreLine(label.text, vocabulary));
  const body = label && isScores ? label.text : text;
  const labelled = isScores ? { isLabelled: true } : {};
  const split = splitFigures(body, vocabulary);
  if (split) {
    const { rest } = split;
    const opens = vocabulary.attribute(/^\p{L}+/u.exec(rest)?.[0] ?? "");
    const figures = split.figures.map((figure) => ({ ...figure, isFigure: true }));
    const unread = rest ? [{ section: "attributes" as const, text: rest, isFigure: true }] : [];
    return opens ? [{ text: rest, section: "attributes", opens, ...labelled }, ...figures] : [...figures, ...unread];
  }
  const opens = scoreLine(body, vocabulary, below);
  if (isScores || (opens && !label)) return [{ text: body, section: "attributes", opens, ...labelled }];
  const found = label ?? looseLabelOf(text, below[0]?.trim() ?? "", vocabulary);
  if (found) return [{ ...found, isLabelled: true }];
  const goesOnWithScores = isUnderScores && /^[|\s*]*[-+−]?[(\d]/.test(text) && !/^\P{L}*\p{L}{2,}\D*$/u.test(text);
  if (goesOnWithScores) return [{ text, section: "attributes" }];
  const skills = /^\p{L}|^"/u.test(text)
    ? readList([{ line: 0, text }], vocabulary, (each) => readSkill(each, vocabulary))
    : [];
  return [skills.length > 0 && skills.every(({ entry }) => entry) ? { text, section: "skills" } : { text }];
}

/** A label without its colon counts only if what follows bears it out: `Gear Golem` is a name. */
function looseLabelOf(
  text: string,
  next: string,
  vocabulary: Vocabulary,
): { section: Section; text: string } | undefined {
  for (const pattern of [/^(\p{L}+ \p{L}+)\.? +(.*)$/su, /^(\p{L}+)\.? +(.*)$/su]) {
    const [, word = "", rest = ""] = pattern.exec(text) ?? [];
    const section = vocabulary.section(word);
    if (section && bearsOut(section, word, rest, next, vocabulary)) return { section, text: rest };
  }
  return undefined;
}

function bearsOut(section: Section, word: string, rest: string, next: string, vocabulary: Vocabulary): boolean {
  if (section === "powerRank") return vocabulary.rank(withoutRankWord(rest, vocabulary)) !== undefined;
  if (section === "tier") return vocabulary.tier(rest) !== undefined;
  if (section === "money") return /^\d/.test(rest);
  // Any text fits these, so only the label's main spelling counts: no NPC's name starts with `Notes` or `Traits`.
  if (isNotes(section) || isFeatures(section))
    return /^\P{Ll}/u.test(word) && word.toLowerCase() === vocabulary.words.sections[section][0]?.toLowerCase();
  const read = readerFor(section, vocabulary);
  const pieces = [rest, next].map((text, line) => ({ line, text }));
  return read !== undefined && readList(pieces, vocabulary, read).some(({ entry, line }) => entry && line === 0);
}
