import { Die, NumericTerm, OperatorTerm, type RollTerm } from "./terms.ts";

const TERM = String.raw`(?:\d*d\d+(?:kh\d+)?|\d+)`;
const SUM = new RegExp(`^${TERM}(?:[+-]${TERM})*$`, "i");

/** Foundry also has brackets, products, references and other modifiers. Here they are errors. */
export function parseTerms(formula: string): RollTerm[] {
  const text = formula.trim().replaceAll(/\s*([+-])\s*/g, "$1");
  if (!SUM.test(text))
    throw new Error(`The formula "${formula}" is invalid, or is not modelled by the Foundry double.`);
  return text.split(/([+-])/).map((term) => {
    if (term === "+" || term === "-") return new OperatorTerm({ operator: term });
    const [count, faces, ...modifiers] = term.toLowerCase().split(/d|(?=kh)/);
    return faces
      ? new Die({ number: Number(count || 1), faces: Number(faces), modifiers })
      : new NumericTerm({ number: Number(term) });
  });
}

export function totalOf(terms: RollTerm[]): number {
  const signed = terms.map((term, index) => (terms[index - 1]?.operator === "-" ? -term.total : term.total));
  return signed.filter((total) => typeof total === "number").reduce((sum, total) => sum + total, 0);
}
