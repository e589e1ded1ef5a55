/** Looks up a key that came from a user, who may well have typed `constructor`. */
export function own<Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  map: (value: From, key: string) => To,
): Record<string, To> {
  const mapped: Record<string, To> = {};
  for (const key of Object.keys(record)) mapped[key] = map(record[key] as From, key);
  return mapped;
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Equal as JSON, whatever the order of keys. */
export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}

function sorted(_key: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))) : value;
}

type Amounts = Readonly<Record<string, number>>;

/** The sum for each key, where it is not 0. */
export function sumAmounts(...all: (Amounts | undefined)[]): Record<string, number> {
  const sums: Record<string, number> = {};
  for (const amounts of all) for (const key in amounts) sums[key] = (own(sums, key) ?? 0) + (amounts[key] ?? 0);
  for (const key in sums) if (sums[key] === 0) delete sums[key];
  return sums;
}

export function negated(amounts: Amounts = {}): Record<string, number> {
  return mapValues(amounts, (amount) => 0 - amount);
}
