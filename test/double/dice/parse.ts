import { Die, NumericTerm, OperatorTerm, ParentheticalTerm, type RollTerm } from "./terms.ts";

const OPERAND = /^(?:(\d*)d(\d+)((?:[kd][hl]?\d*)*)|(\d+(?:\.\d+)?))/i;

function closingIndex(text: string): number {
  for (let index = 0, depth = 0; index < text.length; index++) {
    if (text[index] === "(") depth++;
    if (text[index] === ")" && --depth === 0) return index;
  }
  return -1;
}

function readOperand(text: string): [RollTerm, number] | undefined {
  const end = text.startsWith("(") ? closingIndex(text) : -1;
  if (end > 1) return [new ParentheticalTerm({ term: text.slice(1, end) }), end + 1];
  const [all, count, faces, modifiers, number] = OPERAND.exec(text) ?? [];
  if (!all) return undefined;
  if (number) return [new NumericTerm({ number: Number(number) }), all.length];
  const keeps = modifiers!.toLowerCase().match(/[kd][hl]?\d*/g) ?? [];
  return [new Die({ number: Number(count || 1), faces: Number(faces), modifiers: keeps }), all.length];
}

/** Foundry also has functions, pools and many more modifiers. Here they are errors. */
export function parseTerms(formula: string): RollTerm[] {
  const terms: RollTerm[] = [];
  const fail = () => new Error(`The formula "${formula}" is invalid, or is not modelled by the Foundry double.`);
  const wantsOperand = () => terms.length === 0 || terms.at(-1) instanceof OperatorTerm;
  for (let rest = formula.trim(); rest; rest = rest.trimStart()) {
    if ((wantsOperand() ? "+-" : "+-*/").includes(rest[0]!)) {
      terms.push(new OperatorTerm({ operator: rest[0] }));
      rest = rest.slice(1);
      continue;
    }
    const [term, length] = (wantsOperand() && readOperand(rest)) || [];
    if (!term) throw fail();
    const [brackets = "", flavor] = /^\s*\[([^[\]]*)\]/.exec(rest.slice(length)) ?? [];
    if (flavor) term.options.flavor = flavor;
    terms.push(term);
    rest = rest.slice(length! + brackets.length);
  }
  if (terms.length > 0 && wantsOperand()) throw fail();
  return terms;
}

export function totalOf(terms: RollTerm[]): number {
  let [sum, product, sign] = [0, 0, 1];
  let operator: string | undefined = "+";
  for (const term of terms) {
    if (!(term instanceof OperatorTerm)) {
      const value = sign * term.total;
      if (operator === "*") product *= value;
      else if (operator === "/") product /= value;
      else [sum, product] = [sum + product, operator === "-" ? -value : value];
      [operator, sign] = [undefined, 1];
    } else if (!operator) operator = term.operator;
    else if (term.operator === "-") sign = -sign;
  }
  return sum + product;
}
