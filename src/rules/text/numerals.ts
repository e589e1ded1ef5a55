const NUMERALS = ["", "I", "II", "III", "IV", "V", "VI"];

export function numeral(rank: number): string {
  return NUMERALS[rank] ?? `${rank}`;
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}
