import { numeral } from "../text/numerals.ts";
import { readTypedNumber } from "../text/typed-number.ts";
import { plainText, soughtWords } from "./words.ts";

const COMPARISONS = ["under", "upTo", "over", "atLeast"] as const;
type Comparison = (typeof COMPARISONS)[number];

export interface Bound {
  readonly figure: "price" | "bulk";
  readonly comparison: Comparison;
  readonly value: number;
}

/** What the text in the search box asks for. */
export interface Query {
  readonly words: readonly string[];
  readonly bounds: readonly Bound[];
  readonly rank: number | null;
  /** The types of entry that it names. It may name none, which allows all. */
  readonly types: readonly string[];
}

/** The ways to say each thing in the user's language and game. */
export interface Vocabulary extends Record<Comparison | Bound["figure"] | "rank" | "and" | "not", readonly string[]> {
  readonly types: Readonly<Record<string, string>>;
}

const SIGNS: Record<Comparison, string[]> = {
  under: ["<"],
  upTo: ["<=", "=<", "≤"],
  over: [">"],
  atLeast: [">=", "=>", "≥"],
};
const OPPOSITES: Record<Comparison, Comparison> = { under: "atLeast", upTo: "over", over: "upTo", atLeast: "under" };
const NUMERALS = [1, 2, 3, 4, 5, 6].map((rank) => numeral(rank).toLowerCase());
const NUMBER = String.raw`\d+(?:[.,]\d+| \d{3}(?!\d))*|[.,]\d+`;
const [WORD_START, WORD_END] = [String.raw`(?<![\p{L}\p{N}])`, String.raw`(?![\p{L}\p{N}])`];

/**
 * Reads limits such as "under 20 galleons", "up to 2 Bulk" and "rank 2" out of typed text. A number with no unit is a
 * price if only another limit or a type follows it. One with another unit, as in "up to 10 km", stays among the words to look for.
 */
export function readQuery(typed: string, vocabulary: Vocabulary): Query {
  const bounds: Bound[] = [];
  let rank: number | null = null;
  let text = plainText(typed);

  const ranked = new RegExp(`${WORD_START}(?:${anyOf(vocabulary.rank)}) ?(\\d+|${NUMERALS.join("|")})${WORD_END}`, "u");
  text = text.replace(ranked, (_, digits: string) => {
    rank = NUMERALS.indexOf(digits) + 1 || Number(digits);
    return " ";
  });

  const negation = `(${WORD_START}(?:${anyOf(vocabulary.not)}) )?`;
  for (const comparison of COMPARISONS) {
    const opening = `(?:${WORD_START}(?:${anyOf(vocabulary[comparison])})|(?<![=<>!])(?:${SIGNS[comparison].join("|")}))`;
    const pattern = new RegExp(`${negation}${opening} *(${NUMBER}) *(.*)`, "u");
    for (let from = 0, match; (match = pattern.exec(text.slice(from)));) {
      const [, not, digits = "", rest = ""] = match;
      const [value, unit] = [readTypedNumber(digits), unitAtStartOf(rest, vocabulary)];
      from += match.index;
      if (value === null || !unit) from += match[0].length - rest.length;
      else {
        bounds.push({ figure: unit.figure, comparison: not ? OPPOSITES[comparison] : comparison, value });
        text = `${text.slice(0, from)} ${rest.slice(unit.length)}`;
      }
    }
  }

  // Beside a limit, "weapons" means the type. Alone it is a word like any other, as in "two weapons".
  const words = soughtWords(text);
  const labels = bounds.length > 0 || rank !== null ? Object.entries(vocabulary.types) : [];
  const named = labels.map(([type, label]) => ({ type, word: soughtWords(label).join(" ") }));
  return {
    words: words.filter((word) => !named.some((each) => each.word === word)),
    types: named.filter(({ word }) => words.includes(word)).map(({ type }) => type),
    bounds,
    rank,
  };
}

export function isWithinBound(figure: number | null, { comparison, value }: Bound): boolean {
  if (figure === null) return false;
  if (comparison === "under") return figure < value;
  if (comparison === "upTo") return figure <= value;
  return comparison === "over" ? figure > value : figure >= value;
}

/** The start of a unit is enough, so that the results hold still while the rest of it is typed. */
function unitAtStartOf(rest: string, vocabulary: Vocabulary): { figure: Bound["figure"]; length: number } | null {
  const [word = ""] = rest.split(/[ ,;]/);
  for (const figure of ["price", "bulk"] as const) {
    const names = vocabulary[figure].map(plainText);
    const whole = new RegExp(`^(?:${anyOf(names)})${WORD_END}`, "u").exec(rest)?.[0];
    if (whole) return { figure, length: whole.length };
    if (word && names.some((name) => name.startsWith(word))) return { figure, length: word.length };
  }
  const limits = anyOf(COMPARISONS.flatMap((each) => [...vocabulary[each], ...SIGNS[each]]));
  const goesOn = new RegExp(
    `^(?:(?:${anyOf(vocabulary.and)}) )?(?=(?:(?:${anyOf(vocabulary.not)}) )?(?:${limits})|${anyOf(Object.values(vocabulary.types))})`,
    "u",
  );
  const joint = word === "" ? "" : goesOn.exec(rest)?.[0];
  return joint === undefined ? null : { figure: "price", length: joint.length };
}

/** A pattern for any of some phrases. With no phrases it matches nothing. */
function anyOf(phrases: readonly string[]): string {
  const plain = phrases.map(plainText).filter(Boolean);
  const longestFirst = plain.toSorted((a, b) => b.length - a.length);
  return longestFirst.map((phrase) => phrase.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|") || "(?!)";
}
