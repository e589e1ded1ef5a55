import { formula, FORMULA_LENGTH_LIMIT, FormulaError } from "./formula.ts";
import { readTypedNumber } from "./typed-number.ts";

/** A way to write a name, and the name as a stored formula has it. Of two that are spelled alike, the first counts. */
export type Spelling = readonly [written: string, name: string];

const FUNCTIONS = ["floor", "ceil", "round", "min", "max"].map((name): Spelling => [name, name]);
const TIMES: Spelling = ["x", "*"];
const DIE = /^d ?\d+/i;

/** A formula as people type it (`5x end − 1,5`), in the form that we store (`5 * END - 1.5`). */
export function readFormula(typed: string, spellings: readonly Spelling[], hasDice = false): string {
  // Labels are longer than the names that they stand for, so the real limit waits for the result.
  if (typed.length > FORMULA_LENGTH_LIMIT * 5) throw new FormulaError("tooLong", `${FORMULA_LENGTH_LIMIT}`);
  // NFKC would make 22 of 2².
  const power = /\p{No}/u.exec(typed);
  if (power) throw new FormulaError("syntax", power[0]);
  const text = plain(typed).replace(/^=/, "");
  const words = [...spellings, ...FUNCTIONS, TIMES]
    .map(([written, name]): Spelling => [plain(written).toLowerCase(), name])
    .filter(([written]) => written !== "")
    .toSorted(([a], [b]) => b.length - a.length);
  // Only min and max have a use for commas.
  const numeral = /(min|max) ?\(/i.test(text) ? /^[\d.]+/ : /^[\d.]+(,\d+)*/;

  const tokens: string[] = [];
  for (let at = 0; at < text.length;) {
    const rest = text.slice(at);
    const followsValue = /[\w)]$/.test(tokens.at(-1) ?? "");
    const [written, meant] = words.find(([word]) => rest.slice(0, word.length).toLowerCase() === word) ?? [];
    // Where X is a name too, it multiplies only between two values.
    const name = written === "x" && followsValue ? "*" : meant;
    const die = hasDice && written === undefined ? DIE.exec(rest)?.[0] : undefined;
    if (die) {
      const count = followsValue ? String(tokens.pop()) : "1";
      tokens.push(`${/^[\d)]/.test(count) ? count : `(${count})`}d${die.replace(/\D+/, "")}`);
      at += die.length;
      continue;
    }
    const raw = written ?? numeral.exec(rest)?.[0] ?? /^[-+*/(), ]/.exec(rest)?.[0];
    if (raw === undefined) throw strangerAt(text, at);
    if (raw !== " ") tokens.push(name ?? (/\d/.test(raw) ? `${readTypedNumber(raw) ?? raw}` : raw));
    at += raw.length;
  }
  const stored = tokens.map((token, index) => gapBefore(tokens, index) + token).join("");
  formula(hasDice ? stored.replaceAll(/(?<=[\d)])d\d+/g, "") : stored);
  return stored;
}

/** A stored formula in the words that `readFormula` reads back. */
export function writeFormula(stored: string, spellings: readonly Spelling[]): string {
  return stored.replaceAll(/[A-Za-z_]\w*/g, (name) => spellingOf(name, spellings)).replaceAll("*", "×");
}

export function spellingOf(name: string, spellings: readonly Spelling[]): string {
  return spellings.find(([written, meant]) => meant === name && meaningOf(written, spellings) === name)?.[0] ?? name;
}

const meanings = new WeakMap<readonly Spelling[], Map<string, string>>();

/** Of two spellings that are written alike, the first counts. */
export function meaningOf(typed: string, spellings: readonly Spelling[]): string | undefined {
  let known = meanings.get(spellings);
  if (!known) {
    known = new Map(spellings.toReversed().map(([written, meant]) => [plain(written).toLowerCase(), meant]));
    meanings.set(spellings, known);
  }
  return known.get(plain(typed).toLowerCase());
}

function plain(text: string): string {
  return text
    .normalize("NFKC")
    .replaceAll(/\p{Cf}/gu, "")
    .replaceAll(/[\u2010-\u2015\u2212]/g, "-")
    .replaceAll(/[×·⋅∗✕✖]/g, "*")
    .replaceAll(/[÷∕⁄]/g, "/")
    .replaceAll("’", "'")
    .replaceAll(/\s+/g, " ")
    .trim();
}

/** Names the whole word, though a known name may begin it. */
function strangerAt(text: string, at: number): FormulaError {
  const word = [...text.matchAll(/[\p{L}\d_]+/gu)].find(
    ({ 0: found, index }) => index <= at && at < index + found.length,
  );
  return word ? new FormulaError("unknownName", word[0]) : new FormulaError("syntax", text.charAt(at));
}

function gapBefore(tokens: readonly string[], index: number): string {
  const [token = "", last = "(", beforeLast = "("] = [tokens[index], tokens[index - 1], tokens[index - 2]];
  const followsSign = /^[-+]$/.test(last) && /^[-+*/(,]$/.test(beforeLast);
  const isCall = token === "(" && FUNCTIONS.some(([name]) => name === last);
  return last === "(" || token.startsWith(")") || token === "," || followsSign || isCall ? "" : " ";
}
