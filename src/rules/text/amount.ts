import { clamp, LIMITS } from "../limits.ts";
import { isSumOfDice, termsOfDice } from "./dice.ts";
import { formula, FORMULA_LENGTH_LIMIT, FormulaError, type Formula, type Lookup } from "./formula.ts";

/** A formula with its names filled in. `dice` is blank or a sum of dice alone, so it is safe in a roll. */
export interface Amount {
  readonly dice: string;
  readonly bonus: number;
}

interface Term {
  readonly sign: number;
  readonly value: Formula;
  /** Absent for a plain number; otherwise the value is how many dice. */
  readonly faces?: number;
}

const DICE = /^(\d*|\(.+\))\s*d\s*([1-9]\d{0,2})$/i;
const MOST_DICE = 99;
const MOST_TEST_FACES = 100;

const parsed = new Map<string, Term[]>();

/** Works out a sum of dice and formulas, such as `2d6 + STR` or `(INT / 2)d4`, as many times over as asked. */
export function amountOf(text: string, lookup: Lookup, times = 1): Amount {
  let dice = "";
  let bonus = 0;
  for (const { sign, value, faces } of termsOf(text)) {
    const number = value.evaluate(lookup);
    const count = clamp(Math.floor(number) * times, 0, MOST_DICE);
    if (faces === undefined) bonus += sign * number;
    else if (count > 0) dice += `${sign < 0 ? `${dice ? "" : "0"} - ` : dice && " + "}${count}d${faces}`;
  }
  if (dice && !isSumOfDice(dice)) throw new FormulaError("syntax", text);
  return { dice, bonus: clamp(Math.floor(bonus) * times, -LIMITS.amount.max, LIMITS.amount.max) };
}

export function hasDice(text: string): boolean {
  return /(^|[^a-z])d\s*\d/i.test(text);
}

/** The same for a test's modifier, whose dice are few enough for the exact odds to be counted at once. */
export function testAmountOf(text: string, lookup: Lookup): Amount {
  return withinTestLimit(amountOf(text, lookup));
}

export function withinTestLimit(amount: Amount): Amount {
  const faces = termsOfDice(amount.dice).reduce((sum, { count, sides }) => sum + count * sides, 0);
  if (faces > MOST_TEST_FACES) throw new FormulaError("tooManyDice", String(MOST_TEST_FACES));
  return amount;
}

function termsOf(text: string): Term[] {
  let terms = parsed.get(text);
  if (terms) return terms;
  if (text.length > FORMULA_LENGTH_LIMIT) throw new FormulaError("tooLong", String(FORMULA_LENGTH_LIMIT));
  terms = summands(text).map((summand) => {
    const sign = summand.startsWith("-") ? -1 : 1;
    const body = summand.replace(/^[+-]/, "").trim();
    const [, count, faces] = DICE.exec(body) ?? [];
    return faces ? { sign, value: formula(count || "1"), faces: Number(faces) } : { sign, value: formula(body) };
  });
  parsed.set(text, terms);
  return terms;
}

/** Splits at each plus or minus that is outside brackets and is not the sign of a factor. */
export function summands(text: string): string[] {
  const found: string[] = [];
  let current = "";
  let depth = 0;
  for (const letter of text.trim()) {
    depth += Number(letter === "(") - Number(letter === ")");
    if (depth === 0 && "+-".includes(letter) && /[\w)]\s*$/.test(current)) {
      found.push(current);
      current = "";
    }
    current += letter;
  }
  return [...found, current];
}
