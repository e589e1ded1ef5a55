/** In per cent. A markup below 0 is a discount. */
export const MARKUP_RANGE = { min: -99, max: 9999 };
export const RATE_RANGE = { min: 0, max: 100 };

/** What a merchant that has no money starts with. It is our default. */
export const STARTING_PURSE = 200;

export function highestRate(markup: number): number {
  return Math.min(RATE_RANGE.max, 100 + markup);
}

export interface Terms {
  /** What a merchant adds to an item's price, in per cent. */
  readonly markup: number;
  /** What it pays for goods, in per cent of their price. */
  readonly rate: number;
}

export interface Priced {
  readonly price: number;
  readonly amount: number;
}

/** Each piece is rounded up by itself, so that ten cost ten times the price on the shelf. */
export function sellingPrice({ markup }: Pick<Terms, "markup">, goods: readonly Priced[]): number {
  return goods.reduce((sum, { price, amount }) => sum + Math.ceil((price * (100 + markup)) / 100) * amount, 0);
}

/** Rounded down for the lot, and never above what the merchant would ask, which would be money for nothing. */
export function buyingPrice({ markup, rate }: Terms, goods: readonly Priced[]): number {
  const worth = goods.reduce((sum, { price, amount }) => sum + price * amount, 0);
  return Math.floor((worth * Math.min(rate, highestRate(markup))) / 100);
}
