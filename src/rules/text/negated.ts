import { summands } from "./amount.ts";

/** A formula with the sign of each of its terms turned: `-STR - 1` for `STR + 1`. */
export function negated(formula: string): string {
  return summands(formula)
    .map((term) => term.trim())
    .map((term) => `${term.startsWith("-") ? "+" : "-"} ${term.replace(/^[+-]\s*/, "")}`)
    .join(" ")
    .replace(/^\+ |(?<=^-) /, "");
}
