import { readerFor } from "./entries.ts";
import { armorOf, looksLikeTrait, readDescribed } from "./features.ts";
import { isFeatures, isNotes, type Line } from "./lines.ts";
import { readList, type Listed } from "./lists.ts";
import { scanScores } from "./scores.ts";
import { OverLimit, STAT_BLOCK_LIMITS, type Section } from "./stat-block.ts";
import { isNameShaped, plain } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** How well a line would do as a name, from least to most. */
const FIT = {
  none: 0,
  sentence: 1,
  /** It makes sense as something else: a subtitle, or more of the list above it. */
  explained: 2,
  /** Long, in small letters, or with a title's words. */
  odd: 3,
  /** Shaped like a name, but so is every line in a list of traits. */
  listed: 4,
  plain: 5,
  /** With an empty line above it. */
  apart: 6,
  heading: 7,
  labelled: 8,
} as const;

/** A line under a name that describes its bearer: it is a sentence, or is in italics or brackets. */
const DESCRIPTION = /[.!]$|^\(.*\)$|^([*_])[^*_].*\1$/;

export interface Start {
  readonly index: number;
  /** Whether its line is the NPC's name, with no label. */
  readonly isName: boolean;
  /** Whether the text also allows the NPC before it to end somewhere else. */
  readonly isDoubtful: boolean;
}

export interface Outline {
  readonly starts: Start[];
  /** The lines that could be a name, and were not taken for one. None of them may pass unreported. */
  readonly rivals: ReadonlySet<Line>;
}

/**
 * Finds where each NPC starts. Every set of scores is one NPC, and its name is the line that fits best between those
 * scores and the ones before. A name that is set apart and has parts of its own is an NPC too, though it has no scores.
 */
export function outline(lines: readonly Line[], vocabulary: Vocabulary): Outline {
  const fits = fitsOf(lines, vocabulary);
  const fit = (index: number): number => fits[index] ?? FIT.none;
  const starts: Start[] = [];
  const rivals = new Set([...fits.keys()].filter((index) => fit(index) >= FIT.plain));
  const begin = (index: number, isDoubtful: boolean): void => {
    const start = { index, isName: !lines[index]?.section, isDoubtful: isDoubtful && starts.length > 0 };
    if (starts.push(start) > STAT_BLOCK_LIMITS.npcs) throw new OverLimit("npcs");
  };

  const beginScoreless = (from: number, to: number): void => {
    const seen = new Set(lines.slice(starts.at(-1)?.index ?? 0, from).map(({ section }) => section));
    let name: number | undefined;
    for (let index = from; index < to; index++) {
      const { section, isLabelled } = lines[index] as Line;
      if (!section) {
        if (fit(index) >= Math.max(FIT.listed, fit(name ?? -1))) name = index;
        continue;
      }
      const isRepeat = seen.has(section) && isLabelled === true && (section === "gear" || section === "skills");
      if (section === "name") begin(index, false);
      else if (name !== undefined && !isNotes(section) && (fit(name) >= FIT.apart || isRepeat)) begin(name, true);
      seen.add(section);
      name = undefined;
    }
  };

  let from = 0;
  for (const { first, last } of scoreSets(lines, fits, vocabulary)) {
    const between = Array.from({ length: first - from }, (_, offset) => from + offset);
    const best = between.reduce((most, index) => Math.max(most, fit(index)), 0);
    const isUsable = (index: number): boolean => best > FIT.sentence || index === first - 1;
    const name = between.findLast((index) => best > FIT.none && fit(index) === best && isUsable(index));
    beginScoreless(from, name ?? first);

    const open = between.filter((index) => index > (starts.at(-1)?.index ?? -1) && index !== name);
    const isDoubtful = isInDoubt(name, open, lines, fit);
    begin(name ?? first, isDoubtful);
    for (const index of isDoubtful ? open : []) {
      const endsList = fit(index) >= FIT.explained && lines[index + 1]?.section !== undefined;
      if (fit(index) === FIT.odd || endsList) rivals.add(index);
    }
    from = last + 1;
  }
  beginScoreless(from, lines.length);

  for (const { index } of starts) rivals.delete(index);
  return { starts, rivals: new Set(lines.filter((_, index) => rivals.has(index))) };
}

/** Whether one of the other lines could be the name, so that the NPC before would end elsewhere. */
function isInDoubt(
  name: number | undefined,
  others: readonly number[],
  lines: readonly Line[],
  fit: (index: number) => number,
): boolean {
  if (name === undefined) return others.some((index) => fit(index) > FIT.none);
  const best = fit(name);
  if (best >= FIT.heading) return false;
  if (!lines[name]?.afterGap && best < FIT.plain) return true;
  // Text above the name has been put to use or reported. Text below it may show that the name is only a wrapped line.
  const leastAbove = best === FIT.apart ? FIT.plain : Math.min(best, FIT.listed);
  const leastBelow = best === FIT.apart ? FIT.plain : FIT.odd;
  return others.some(
    (index) => fit(index) >= (index < name ? leastAbove : leastBelow) && (best > FIT.odd || lines[index]?.afterGap),
  );
}

/** A set of scores ends at a name, or where an attribute comes up again after a gap or another part. */
function scoreSets(
  lines: readonly Line[],
  fits: readonly number[],
  vocabulary: Vocabulary,
): { first: number; last: number }[] {
  const sets: { first: number; last: number }[] = [];
  let seen = new Set<string | undefined>();
  let isNamed = false;
  let before: Line | undefined;
  for (const [index, line] of lines.entries()) {
    isNamed ||= (fits[index] ?? FIT.none) >= FIT.plain;
    const set = sets.at(-1);
    if (line.opens) {
      const isUnderText = before !== undefined && !before.section;
      const isApart = line.afterGap || before?.section !== "attributes" || lines[index - 1]?.isFigure === true;
      const isWhole = (): boolean => isUnderText || startsScores(lines, index, vocabulary);
      if (!set || isNamed || (seen.has(line.opens) && isApart && isWhole())) {
        sets.push({ first: index, last: index });
        seen = new Set();
      } else set.last = index;
      for (const word of line.text.match(/\p{L}+/gu) ?? []) seen.add(vocabulary.attribute(word));
      isNamed = false;
    }
    if (!line.isFigure) before = line;
  }
  return sets;
}

/** A score or two further down a block are a remark, such as what it takes to lift the axe. */
function startsScores(lines: readonly Line[], index: number, vocabulary: Vocabulary): boolean {
  const below = lines.slice(index, index + 12).filter(({ isFigure }) => !isFigure);
  const end = below.findIndex(({ section }) => section !== "attributes");
  return scanScores(end < 0 ? below : below.slice(0, end), vocabulary).scores.length >= 3;
}

function fitsOf(lines: readonly Line[], vocabulary: Vocabulary): number[] {
  let open: Section | undefined;
  return lines.map((line, index) => {
    const above = lines[index - 1];
    if (line.section) open = line.isFigure ? undefined : line.section;
    if (line.section) return line.section === "name" ? FIT.labelled : FIT.none;
    const isValue = above?.isLabelled === true && above.text === "" && above.section !== "attributes";
    if (isValue && !line.isHeading && (!line.afterGap || !isNotes(open))) return FIT.sentence;
    if (line.afterGap || line.isHeading) open = undefined;

    if (!isNotes(open) && !line.isHeading && looksLikeTrait(line, vocabulary)) {
      open = isFeatures(open) ? open : "traits";
      return FIT.sentence;
    }
    if (isOtherStat(line, vocabulary)) return FIT.sentence;
    const described = readDescribed(line, vocabulary);
    if (described && (line.isBullet || armorOf(described, vocabulary))) return FIT.sentence;
    if (DESCRIPTION.test(line.text) || !/\p{L}/u.test(line.text)) return FIT.sentence;
    const isAttached = line.afterGap && lines[index + 1]?.afterGap === false && !/[,(]/.test(line.text);
    if (line.isHeading && !isTitle(line, vocabulary)) return FIT.heading;
    if (isSubtitle(line, vocabulary) && !isAttached) return FIT.explained;
    if (isFeatures(open) && /[,;]$/.test(above?.text ?? "")) return FIT.explained;
    if (open && continuesList(open, lines, index, vocabulary)) return FIT.explained;
    if (isTitle(line, vocabulary) || !isNameShaped(plain(line.text))) return FIT.odd;
    if (line.afterGap) return FIT.apart;
    return isFeatures(open) ? FIT.listed : FIT.plain;
  });
}

function continuesList(section: Section, lines: readonly Line[], index: number, vocabulary: Vocabulary): boolean {
  const read = readerFor(section, vocabulary);
  const isText = ({ text }: Line): boolean => /\D/.test(text);
  const above = lines
    .slice(Math.max(index - 2, 0), index)
    .filter(isText)
    .slice(-1);
  const around = [...above, ...lines.slice(index, index + (lines[index + 1]?.section ? 1 : 2))];
  const isUnread = ({ entry, line }: Listed<unknown>): boolean => !entry && line === lines[index]?.line;
  return read !== undefined && !readList(around, vocabulary, read).some(isUnread);
}

/** `Armor Class 15`, or any label in bold type with its value. */
function isOtherStat({ text, isHeading }: Line, vocabulary: Vocabulary): boolean {
  const [, one = "", two = ""] = /^(\p{L}+)( \p{L}+)?(?=.*\s\S)/u.exec(text) ?? [];
  const isKnown = [one, one + two].some((words) => vocabulary.small(words) === "statWord");
  return !isHeading && (isKnown || /^(\*\*|__)[^*_]+\1\S* [^(]/.test(text));
}

/** `Medium humanoid`. */
function isSubtitle({ text }: Line, vocabulary: Vocabulary): boolean {
  const [, word = ""] = /^(\p{L}{1,20})\s+\p{Ll}/u.exec(text) ?? [];
  return vocabulary.small(word) === "sizeWord";
}

/** `Session 4`, `Forest encounters`. */
export function isTitle({ text }: Line, vocabulary: Vocabulary): boolean {
  return text.split(/\P{L}+/u, 12).some((word) => vocabulary.small(word) === "titleWord");
}
