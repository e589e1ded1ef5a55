import type { Line } from "./lines.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A line under a name that describes its bearer: it is a sentence, or is in italics or brackets. */
const DESCRIPTION = /[.!]$|^\(.*\)$|^([*_])[^*_].*\1$/;

/** Which of the lines above a block's first part is its name. The others are reported, so a wrong guess shows. */
export function nameAmong(lines: readonly Line[], from: number, to: number, vocabulary: Vocabulary): number {
  const isNameLike = (line: Line | undefined): boolean =>
    line !== undefined && !line.section && !DESCRIPTION.test(line.text) && !isSubtitle(line, vocabulary);
  const run = lines.slice(from, to + 1);
  const last = run.findLastIndex(isNameLike);

  // With no gap above them, the first of these lines may be the end of the block before.
  if (!run[0]?.afterGap) {
    const isName = run[last]?.isHeading || run.slice(last + 1).every((line) => isSubtitle(line, vocabulary));
    if (last >= 0) return isName ? from + last : to;
  } else {
    const heading = run.findLastIndex(({ isHeading }) => isHeading);
    const first = run.findIndex((line) => isNameLike(line) && !isTitle(line, vocabulary));
    const found = [heading, first, last].find((index) => index >= 0);
    if (found !== undefined) return from + found;
  }
  const above = lines[from - 1];
  const isSpacedOut = lines[to + 1]?.afterGap && run.every((line) => isSubtitle(line, vocabulary));
  return (above?.isHeading || isSpacedOut) && isNameLike(above) ? from - 1 : to;
}

/** `Medium humanoid`, `Health 30, Stamina 6`, or a page's number. */
function isSubtitle({ text }: Line, vocabulary: Vocabulary): boolean {
  const [, word = "", rest = ""] = /^(\p{L}{1,20})[\s:]+(.?)/u.exec(text) ?? [];
  if (/\d/.test(rest)) return vocabulary.number(word) !== undefined;
  return /^\d+$/.test(text) || (vocabulary.small(word) === "sizeWord" && /\p{Ll}/u.test(rest));
}

/** `Session 4`, `Forest encounters`. */
export function isTitle({ text }: Line, vocabulary: Vocabulary): boolean {
  return text.split(/\P{L}+/u, 12).some((word) => vocabulary.small(word) === "titleWord");
}
