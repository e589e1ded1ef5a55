const FOOT = 0.3048;

const METRES_IN: readonly (readonly [RegExp, number])[] = [
  [/^(m|met(er|re)s?)\.?$/i, 1],
  [/^(ft|feet|foot|'|′)\.?$/i, FOOT],
  [/^(yds?|yards?)\.?$/i, 0.9144],
];

/** A scene's distance in one of the game's units; null if the two cannot be compared. Blank units are the game's. */
export function convert(distance: number, units: string, unit: string): number | null {
  const measured = units.trim() || unit;
  const converted = measured === unit ? distance : (distance * metresIn(measured)) / metresIn(unit);
  return Number.isNaN(converted) ? null : converted;
}

/** For what is laid out on a map. Five feet count as 1.5 m, or a length of 3 m would fall just short of two such spaces. */
export function roundedMetres(distance: number, units: string): number | null {
  return metresIn(units.trim()) === FOOT ? distance * 0.3 : convert(distance, units, "m");
}

function metresIn(unit: string): number {
  return METRES_IN.find(([pattern]) => pattern.test(unit))?.[1] ?? Number.NaN;
}

export interface Distance {
  readonly metres: number;
  /** The two tokens touch, however large the scene's squares are. */
  readonly isAdjacent: boolean;
}

/** In metres. A `normal` of 0 is a range that nobody has entered. */
export interface Reach {
  readonly normal: number;
  readonly long?: number;
}

export type RangeBand = "within" | "long" | "beyond";

/** Ranges are whole metres, and 100 feet must count as 30 of them, so a part of a metre is not held against anyone. */
export function bandAt({ metres, isAdjacent }: Distance, { normal, long = 0 }: Reach): RangeBand {
  const whole = Math.floor(metres + 1e-6);
  if (isAdjacent || normal === 0 || whole <= normal) return "within";
  return whole <= long ? "long" : "beyond";
}
