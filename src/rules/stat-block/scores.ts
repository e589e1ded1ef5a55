import type { Piece } from "./stat-block.ts";
import { plain } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

const TOKEN =
  /(?<value>(?:(?<![\p{L}\d])[-−+])?\d+(?:\.\d+|(?<!\d,\d{1,4}),\d+(?![\d ]*\p{L}|\d*,\d))?(?![\d%]|[d/]\d))(?: ?[([] ?(?<bonus>[-−+]?\d+) ?[)\]])?|(?<word>\p{L}+)\.?|(?<gap>[,;|/•·])|[^\s:=.–—-][^\s,;|]*/gu;

interface Token extends Piece {
  readonly start: number;
  readonly end: number;
  readonly attribute: string | undefined;
  readonly value: string | undefined;
  readonly bonus: string | undefined;
  /** Whether a separator or a line break comes before it. */
  readonly parted: boolean;
}

export interface Score extends Piece {
  readonly attribute: string;
  readonly value: string;
  readonly bonus: string | undefined;
  readonly save?: string | undefined;
}

export interface Scores {
  readonly scores: Score[];
  readonly rest: Piece[];
}

/** Pairs attributes with numbers: `STR 14`, `14 STR`, or a row of attributes above a row of numbers. */
export function scanScores(pieces: readonly Piece[], vocabulary: Vocabulary): Scores {
  const texts = new Map<Token, string>();
  const tokens = pieces.flatMap((piece) => {
    // Books print a minus as a dash.
    const text = plain(piece.text)
      .normalize("NFKC")
      .replaceAll(/(?<=[\d(] |\()–(?=\d)/g, "−");
    const found = tokensOf({ line: piece.line, text }, vocabulary);
    for (const token of found) texts.set(token, text);
    return found;
  });
  const isNumberFirst = tokens[0]?.value !== undefined && tokens.at(-1)?.attribute !== undefined;
  const scores: Score[] = [];
  const paired = new Set<Token>();
  for (const [names, values] of runsOf(isNumberFirst ? tokens.toReversed() : tokens)) {
    // Of two numbers on lines after their attribute's, either may be the page's.
    const [one, two] = values;
    if (names.length === 1 && one && two && one.line !== names[0]?.line && two.line !== one.line) continue;
    const [only] = names;
    // `Str 13 +1 +3` is a score, its bonus and its saving throw.
    const isSigned = ({ value = "", line, parted }: Token): boolean =>
      /^[-−+]/.test(value) && line === one?.line && !parted;
    if (only?.attribute && names.length === 1 && one && two && values.length <= 3 && values.slice(1).every(isSigned)) {
      const text = [only, ...values].map((token) => token.text).join(" ");
      const { line, attribute } = only;
      scores.push({ line, attribute, text, value: one.value ?? "", bonus: two.value, save: values[2]?.value });
      for (const token of [only, ...values]) paired.add(token);
      continue;
    }
    const count = names.length === values.length ? names.length : Number(values.length === 1 || values[1]?.parted);
    for (const [index, name] of (count > 0 ? names.slice(-count) : []).entries()) {
      const number = values[index];
      if (!number || (names.length > 1 && values.length > 1 && count === 1)) continue;
      const { line, attribute = "" } = name;
      scores.push({
        line,
        attribute,
        text: `${name.text} ${number.text}`,
        value: number.value ?? "",
        bonus: number.bonus,
      });
      paired.add(name).add(number);
    }
  }

  const spans: { first: Token; last: Token }[] = [];
  for (const [index, token] of tokens.entries()) {
    if (paired.has(token)) continue;
    const span = spans.at(-1);
    if (span && span.last === tokens[index - 1] && span.last.end <= token.start && span.last.line === token.line) {
      span.last = token;
    } else spans.push({ first: token, last: token });
  }
  const rest = spans.map(({ first, last }) => ({
    line: first.line,
    text: texts.get(first)?.slice(first.start, last.end) ?? "",
  }));
  return { scores: isNumberFirst ? scores.toReversed() : scores, rest };
}

function tokensOf({ line, text }: Piece, vocabulary: Vocabulary): Token[] {
  const tokens: Token[] = [];
  let parted = true;
  for (const { 0: found, index: start, groups: { value, bonus, word, gap } = {} } of text.matchAll(TOKEN)) {
    if (!gap && !(word && vocabulary.small(word) === "and")) {
      const attribute = word ? vocabulary.attribute(word) : undefined;
      tokens.push({ line, text: found, start, end: start + found.length, attribute, value, bonus, parted });
    }
    parted = gap !== undefined;
  }
  return tokens;
}

/** Each run of attributes, with the run of numbers straight after it. */
function runsOf(tokens: readonly Token[]): [names: Token[], values: Token[]][] {
  const runs: [Token[], Token[]][] = [];
  let run: [Token[], Token[]] | null = null;
  for (const token of tokens) {
    if (token.attribute) {
      if (!run || run[1].length > 0) runs.push((run = [[], []]));
      run[0].push(token);
    } else if (token.value === undefined) run = null;
    else run?.[1].push(token);
  }
  return runs;
}
