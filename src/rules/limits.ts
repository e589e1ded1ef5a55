export interface Range {
  readonly min: number;
  readonly max: number;
  /** Decimal places allowed; none unless given. */
  readonly places?: number;
}

/** What the system accepts as input. No game sets these: they only keep a slip of the hand out of the data. */
export const LIMITS = {
  score: { min: -999, max: 999 },
  modifier: { min: -999, max: 999 },
  required: { min: 0, max: 999 },
  hours: { min: 1, max: 999 },
  days: { min: 1, max: 30 },
  stay: { min: 1, max: 9999 },
  amount: { min: 0, max: 99_999 },
  bulk: { min: 0, max: 9999, places: 2 },
  quantity: { min: 0, max: 999_999 },
  money: { min: 0, max: 999_999_999 },
} as const satisfies Record<string, Range>;

export const TEXT_LENGTH_LIMIT = 500;

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function isWithin(value: unknown, { min, max, places = 0 }: Range): value is number {
  return typeof value === "number" && value >= min && value <= max && Number(value.toFixed(places)) === value;
}
