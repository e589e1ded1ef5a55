import jsep from "jsep";

export const FORMULA_LENGTH_LIMIT = 200;

export type FormulaProblem = "tooLong" | "tooManyDice" | "syntax" | "unknownName" | "divisionByZero" | "notFinite";

export class FormulaError extends Error {
  /** The formula that was being evaluated; the innermost, where one reads another. */
  text?: string;

  constructor(
    readonly problem: FormulaProblem,
    readonly detail: string = "",
  ) {
    super(`${problem} ${detail}`.trim());
  }
}

export type Lookup = (name: string) => number;

export interface Formula {
  readonly names: ReadonlySet<string>;
  readonly evaluate: (lookup: Lookup) => number;
}

type Operation = (...values: number[]) => number;

const OPERATORS = new Map<string, Operation>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  [
    "/",
    (a, b) => {
      if (b === 0) throw new FormulaError("divisionByZero");
      return a / b;
    },
  ],
]);

const FUNCTIONS = new Map<string, { arity: number; apply: Operation }>([
  ["floor", { arity: 1, apply: Math.floor }],
  ["ceil", { arity: 1, apply: Math.ceil }],
  ["round", { arity: 1, apply: Math.round }],
  ["min", { arity: 2, apply: Math.min }],
  ["max", { arity: 2, apply: Math.max }],
]);

const parsed = new Map<string, Formula>();

/** Arithmetic over names, such as `4 * STR + 2 * END`. Each text is parsed once. */
export function formula(text: string): Formula {
  let result = parsed.get(text);
  if (!result) parsed.set(text, (result = parse(text)));
  return result;
}

/** The formula with each name's value beside it: `5 × END 6`. */
export function describeFormula(text: string, lookup: Lookup, label: (name: string) => string = String): string {
  const { names } = formula(text);
  return text
    .replaceAll(/[A-Za-z_]\w*/g, (word) => (names.has(word) ? `${label(word)} ${lookup(word)}` : word))
    .replaceAll("*", "×");
}

function parse(text: string): Formula {
  if (text.length > FORMULA_LENGTH_LIMIT) throw new FormulaError("tooLong", String(FORMULA_LENGTH_LIMIT));
  const names = new Set<string>();
  const run = compile(syntaxTree(text), names);
  return {
    names,
    evaluate(lookup) {
      try {
        const value = run(lookup);
        if (!Number.isFinite(value)) throw new FormulaError("notFinite");
        return value;
      } catch (error) {
        if (error instanceof FormulaError) error.text ??= text;
        throw error;
      }
    },
  };
}

function syntaxTree(text: string): jsep.Expression {
  try {
    return jsep(text);
  } catch {
    throw new FormulaError("syntax", text);
  }
}

function compile(expression: jsep.Expression, names: Set<string>): Formula["evaluate"] {
  const node = expression as jsep.CoreExpression;
  if (node.type === "Literal" && typeof node.value === "number") {
    const { value } = node;
    return () => value;
  }
  if (node.type === "Identifier") {
    names.add(node.name);
    return (lookup) => lookup(node.name);
  }
  if (node.type === "UnaryExpression" && (node.operator === "-" || node.operator === "+")) {
    const operand = compile(node.argument, names);
    return node.operator === "+" ? operand : (lookup) => 0 - operand(lookup);
  }
  if (node.type === "BinaryExpression") {
    const operate = OPERATORS.get(node.operator);
    if (!operate) throw new FormulaError("syntax", node.operator);
    const left = compile(node.left, names);
    const right = compile(node.right, names);
    return (lookup) => operate(left(lookup), right(lookup));
  }
  if (node.type === "CallExpression" && node.callee.type === "Identifier") {
    const { name } = node.callee as jsep.Identifier;
    const known = FUNCTIONS.get(name);
    if (!known) throw new FormulaError("unknownName", name);
    if (node.arguments.length !== known.arity) throw new FormulaError("syntax", name);
    const operands = node.arguments.map((argument) => compile(argument, names));
    return (lookup) => known.apply(...operands.map((operand) => operand(lookup)));
  }
  throw new FormulaError("syntax");
}

/** A formula's value, rounded down, or null if it fails. For text that a user typed, which must never stop a roll. */
export function numberOrNull(text: string, lookup: Lookup): number | null {
  try {
    return Math.floor(formula(text).evaluate(lookup));
  } catch (error) {
    if (error instanceof FormulaError) return null;
    throw error;
  }
}
