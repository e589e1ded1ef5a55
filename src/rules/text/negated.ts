/** A formula with the sign of each of its terms turned: `-STR - 1` for `STR + 1`. */
export function negated(formula: string): string {
  const terms = [""];
  let depth = 0;
  for (const character of formula) {
    depth += Number(character === "(") - Number(character === ")");
    const term = terms.pop() ?? "";
    const startsTerm = depth === 0 && "+-".includes(character) && /[\w)]\s*$/.test(term);
    terms.push(...(startsTerm ? [term, character] : [term + character]));
  }
  return terms
    .map((term) => term.trim())
    .map((term) => `${term.startsWith("-") ? "+" : "-"} ${term.replace(/^[+-]\s*/, "")}`)
    .join(" ")
    .replace(/^\+ |(?<=^-) /, "");
}
