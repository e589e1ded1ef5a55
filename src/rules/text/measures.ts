import { fold } from "./fold.ts";
import { readTypedNumber } from "./typed-number.ts";

/** Games put 5 feet and 1.5 metres on the same square. */
const METRES_IN_A_FOOT = 0.3;
const MEASURE =
  /^(?<before>[\p{L}\p{Sc}]*)(?:(?<=\p{L})\.)? ?(?<number>[-+−–]? ?[\d.,](?:[\d.,'’ /]*\d)?) ?(?<after>(?:[\p{L}\p{Sc}'’ ]|(?<=\p{L})\.(?=\p{L}))*)\.?$/u;

export interface Measure {
  readonly value: number;
  /** Blank if the number stands alone. */
  readonly unit: string;
}

/** The words for each unit, in the user's language. */
export type Units = Readonly<Record<"metres" | "feet" | "money", readonly string[]>>;

/** `12`, `1,200 gl`, `gl 12`, `.5`, `1/4`, `1½`, `1-1/2`. */
export function readMeasure(typed: string): Measure | null {
  if (hasFootnote(typed)) return null;
  const text = typed
    .replaceAll(/(?<=\d)(?=[¼-¾⅐-⅞])/g, " ")
    .normalize("NFKC")
    .replaceAll("⁄", "/")
    .replace(/(?<=\d)-(?=\d\/\d)/, " ")
    .trim();
  const { before = "", number = "", after = "" } = (text.length < 100 && MEASURE.exec(text)?.groups) || {};
  const [, whole = "0", above, below] = /^(?:(\d+) )?(\d+)\/([1-9]\d*)$/.exec(number) ?? [];
  // `4/2` is two figures, and `11/2` is what a PDF makes of 1½.
  if (Number(above) >= Number(below)) return null;
  const value = above ? Number(whole) + Number(above) / Number(below) : readTypedNumber(number);
  return value === null || (before && after) ? null : { value, unit: (before || after).trim() };
}

/** The raised digit of `12¹` is no part of the number. */
export function hasFootnote(typed: string): boolean {
  return /\d[⁰¹²³⁴-⁹]/.test(typed);
}

/** A number, alone or with one of these units. */
export function readAmount(typed: string, units: readonly string[]): number | null {
  const measure = readMeasure(typed);
  return measure && (measure.unit === "" || isUnit(measure.unit, units)) ? measure.value : null;
}

/** In whole metres. */
export function readDistance(typed: string, { metres, feet }: Units): number | null {
  const { value = 0, unit = "" } = readMeasure(typed) ?? {};
  const isFeet = /^['’]$/.test(unit) || isUnit(unit, feet);
  return isFeet ? Math.floor(value * METRES_IN_A_FOOT + 1e-9) || Math.sign(value) : readAmount(typed, metres);
}

/** A sum in the game's one coin. Any other, such as silver, has no known rate and is not read. */
export function readMoney(typed: string, { money }: Units): number | null {
  return readAmount(typed.replace(/[.,]-$/, ""), money);
}

function isUnit(unit: string, units: readonly string[]): boolean {
  return fold(unit) !== "" && units.some((each) => fold(each) === fold(unit));
}

/** Whether a distance has no unit and could be in feet, which books give in steps of 5. Any other is in metres. */
export function mayBeFeet(text: string): boolean {
  return /^\d*[05](?: ?\/ ?\d*[05])*$/.test(text.trim()) && /[1-9]/.test(text);
}
