import { hasOddSecondDice, shapeOf } from "../text/pasted-text.ts";
import type { Vocabulary } from "./vocabulary.ts";

const SUM = String.raw`D(?:\+D|[-+M]9)*`;
const TYPE = String.raw`(?:T|\(T\))?F?`;
const [REACH, RANGE] = [String.raw`R:?9U?`, String.raw`[GH]:?9(?:U?/9)?U?`];
const DISTANCES = [REACH, RANGE, `${REACH}[,;]?${RANGE}`].map((each) => `[,;]?(?:${each}|\\(${each}\\))`).join("|");

/** The plain form of each kind of piece, as a pattern for its whole shape. A piece of any other shape is doubtful. */
const FORMS = {
  figure: /^(?:a[.:=|]*(?:[-+]?9(?:\/9)?[a'%]?|a|-*)|9a|a)$/,
  value: /^[a$]?9?a?$/,
  skill: /^(?:a|Q)?(?:[:=|]?(?:[-+]?9%?|a)|\((?:a?9|a)\))?(?:\((?:Q|a(?:[,/]a)*)\))?$/,
  item: /^(?:9×?a?)?(?:Q|a(?:,a|\(a\))?)(?:[:×]?9|\([a×]?9[a×]?\))?$/,
  attack: new RegExp(`^(?:${SUM}(?:\\(${SUM}\\)(?:[-+]9)?)?${TYPE}|\\(${SUM}${TYPE}\\))(?:${DISTANCES})?\\.?$`),
  armor: /^A:?9(?:[,;]?V)?\.?$/,
  trait: /^a(?::?\+?9|\((?:a(?:[,;/]a)*(?:,?\+?9)?|\+?9a?)\))?$/,
};
export type Form = keyof typeof FORMS;

/** Whether the whole of a text has a plain form. In an attack or armor, each word must also be one that is used. */
export function hasForm(form: Form, text: string, vocabulary: Vocabulary): boolean {
  const small = { reach: "R", range: "G", thrown: "H", filler: "F", heavy: "V" } as const;
  const signOf = (word: string): string => {
    if (vocabulary.isDistance(word)) return "U";
    if (vocabulary.damageType(word)) return "T";
    const key = (Object.keys(small) as (keyof typeof small)[]).find((each) => vocabulary.is(each, word));
    return key ? small[key] : vocabulary.section(word) === "armor" ? "A" : "a";
  };
  const shape = form === "attack" || form === "armor" ? shapeOf(text, signOf).replaceAll("'", "U") : shapeOf(text);
  return FORMS[form].test(shape) && !hasOddSecondDice(text, shape);
}
