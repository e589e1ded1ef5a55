const TERM = String.raw`(?:[1-9]\d?d[1-9]\d{0,2}|\d{1,4})`;
const SUM = new RegExp(`^${TERM}(?:[+-]${TERM}){0,7}$`);

/**
 * Dice as people type them (`D8`, `2d6 +1`), in the form that we store (`1d8`, `2d6 + 1`); null for anything else.
 * Only sums of dice and numbers pass, so stored text can never smuggle anything into a roll's formula.
 */
export function readDice(typed: string): string | null {
  const text = typed
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/[\u2010-\u2015\u2212]/g, "-")
    .replaceAll(/\s*([+d-])\s*/g, "$1")
    .trim()
    .replaceAll(/(?<!\d)d/g, "1d");
  return SUM.test(text) ? text.replaceAll(/[+-]/g, " $& ") : null;
}

/** `1d20 - 2`, or just the dice if there is nothing to add. */
export function plus(dice: string, bonus: number): string {
  return bonus === 0 ? dice : `${dice} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}`;
}
