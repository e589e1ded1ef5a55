const NUMERALS = ["", "I", "II", "III", "IV", "V", "VI"];

export function numeral(rank: number): string {
  return NUMERALS[rank] ?? `${rank}`;
}
