const NUMERALS = ["", "I", "II", "III", "IV", "V"];

export function numeral(rank: number): string {
  return NUMERALS[rank] ?? `${rank}`;
}
