import { FormulaError, type FormulaProblem } from "../text/formula.ts";

export type Problem =
  | FormulaProblem
  | "cycle"
  | "tooLarge"
  | "unknownRule"
  | "shape"
  | "range"
  | "count"
  | "tooMany"
  | "twice"
  | "dice"
  | "name"
  | "order"
  | "damageType"
  | "noPhysical"
  | "noAttribute"
  | "icon"
  | "ability"
  | "noteLength"
  | "inUse"
  | "keyTaken"
  | "nameTaken";

/** Why a house rule is not in force. */
export interface Fault {
  readonly path: string;
  readonly problem: Problem;
  readonly detail: string;
}

export class RuleError extends Error {
  constructor(
    readonly problem: Problem,
    readonly detail: string = "",
  ) {
    super(`${problem} ${detail}`.trim());
  }
}

/** What a check has against the rule at a path, if anything. */
export function faultOf(path: string, check: () => unknown): Fault | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (!(error instanceof RuleError || error instanceof FormulaError)) throw error;
    return { path, problem: error.problem, detail: error.detail };
  }
}
