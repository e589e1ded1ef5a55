import { masked } from "../text/pasted-text.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A longer line is prose, and is searched only this far. */
const LONGEST_LINE = 1000;
/** A figure's name has up to three words, and the longest that is known counts. */
const NAMES = [2, 1, 0].map((more) => new RegExp(String.raw`\p{L}+(?:\.?[ -]\p{L}+){${more}}`, "uy"));
/** After a colon, a dash may be a minus, so it is not passed over. Neither is the point of `.5`. */
const GAP = String.raw`[\s:=|.]*(?<![\s:=|]\.(?=\d))(?:(?<![:=]\s+)[–—-]\s+(?=\d))?`;
const NUMBER = String.raw`[-+−–]?\.?\d+(?:[.,/-]\d+)*%?(?!\d|d\d)`;
const VALUE = new RegExp(String.raw`${GAP}(?:(?<number>${NUMBER})|[–—-]+(?=[\s|,;]|$))`, "uy");
const WORD = new RegExp(String.raw`${GAP}(\p{L}+)\.?`, "uy");
const LEADING_NUMBER = new RegExp(String.raw`(${NUMBER}) ?`, "uy");
const UNIT = / ?(\p{L}+|(?<=\d)['’])\.?/uy;
/** This is what follows a value: `(2d8 + 2)`, or a bonus and a saving throw as in `Str 13 +1 +3`. */
const ASIDE = / ?[([][^()[\]]*[)\]]|(?:[ \t|]+[-+−–]\d+){1,2}(?![\dd])/y;

export interface Meaning {
  readonly kind: "attribute" | "number" | "skill" | "armor" | "level" | "size" | "skip";
  readonly key: string;
}

/** One value that a stat block prints with its name, such as `HP 60`. */
export interface Figure extends Meaning {
  readonly text: string;
  readonly name: string;
  /** It is blank for a dash. */
  readonly value: string;
  readonly aside: string;
}

/** What a value under this name or heading is. */
export function meaningOf(name: string, vocabulary: Vocabulary): Meaning | undefined {
  const attribute = vocabulary.attribute(name);
  if (attribute) return { kind: "attribute", key: attribute };
  const label = vocabulary.section(name);
  if (label === "level" || label === "armor" || label === "size" || label === "skip")
    return { kind: label, key: label };
  if (vocabulary.is("armorWord", name)) return { kind: "armor", key: "armor" };
  const number = vocabulary.number(name);
  if (number) return { kind: "number", key: number };
  const isPrinted = vocabulary.words.ruleset.npcSkills ?? vocabulary.chosen(name);
  const skill = isPrinted && (vocabulary.skill(name) ?? vocabulary.npcSkill(name));
  return skill ? { kind: "skill", key: skill } : undefined;
}

/** Cuts a text into its figures and the pieces of text between them. */
export function scanFigures(text: string, vocabulary: Vocabulary): (Figure | string)[] {
  const found: (Figure | string)[] = [];
  const addRest = (rest: string): void => {
    const pieces = rest.split(/[,;|•·]\s|[;|•·\t]|,(?!\d)/).map((each) => each.replaceAll(/^[\s./]+|\s+$/g, ""));
    found.push(...pieces.filter((each) => /[^\s:=–—-]/u.test(each) && !vocabulary.is("and", each)));
  };
  let done = 0;
  for (const { index } of masked(text.slice(0, LONGEST_LINE)).matchAll(/\p{L}+|[-+−–]?\d+/gu)) {
    const figure = index < done ? undefined : figureAt(text, index, vocabulary);
    // In `swim speed 40` and `fly 60 Str`, the words before have a claim on the figure.
    if (!figure || (/\d/.test(text[index] ?? "") && /[\p{L}\d] ?$/u.test(text.slice(done, index)))) continue;
    addRest(text.slice(done, index));
    found.push(figure);
    done = index + figure.text.length;
  }
  addRest(text.slice(done));
  // Among pools, and with no other score beside it, `Luck 2` is the pool and not the attribute.
  const figures = found.filter((each) => typeof each !== "string");
  const [score, other] = figures.filter(({ kind }) => kind === "attribute");
  const pool = score && !other && figures[0]?.kind === "number" && vocabulary.number(score.name);
  return pool ? found.with(found.indexOf(score), { ...score, kind: "number", key: pool }) : found;
}

/** The figure that starts exactly here, with its name first or its number first. */
export function figureAt(text: string, start: number, vocabulary: Vocabulary): Figure | undefined {
  const [leading = "", first] = at(LEADING_NUMBER, text, start) ?? [];
  for (const pattern of NAMES) {
    const [name] = at(pattern, text, start + leading.length) ?? [];
    const meaning = name && meaningOf(name, vocabulary);
    if (!meaning) continue;
    let end = start + leading.length + name.length;
    if (first) return { ...meaning, text: text.slice(start, end), name, value: first, aside: "" };
    const printed = at(meaning.kind === "size" ? WORD : VALUE, text, end);
    if (!printed || (meaning.kind === "size" && !vocabulary.size(printed[1] ?? ""))) continue;
    end += printed[0].length;
    const [measure = "", unit = ""] = at(UNIT, text, end) ?? [];
    const units = (meaning.kind === "number" || meaning.kind === "skip") && vocabulary.isDistance(unit) ? measure : "";
    const [aside = ""] = at(ASIDE, text, end + units.length) ?? [];
    end += units.length + aside.length;
    return { ...meaning, text: text.slice(start, end), name, value: `${printed[1] ?? ""}${units}`, aside };
  }
  return undefined;
}

/** Whether a text holds dice, or a figure that an NPC could have had. */
export function hasFigure(text: string, vocabulary: Vocabulary): boolean {
  if (!/\d/.test(text)) return false;
  return /(?<!\p{L})d\d/iu.test(text) || scanFigures(text, vocabulary).some((each) => typeof each !== "string");
}

/** A plain name has only words, none of them a rank or a tier. `Guard #2` and a quotation are meant as they stand. */
export function isPlainName(name: string, vocabulary: Vocabulary): boolean {
  const words = name.replace(/^".*| #\d+$/s, "").split(/[\s(),]+/);
  return words.every(
    (word) => /^[\p{L}\p{M}\p{So}\p{Cf}'’"“”.&-]*$/u.test(word) && !vocabulary.tier(word) && !/^[IV]+$/.test(word),
  );
}

function at(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
