import { hasTwoReadings } from "../text/typed-number.ts";
import { own } from "../records.ts";
import { hasOddSecondDice, shapeOf } from "../text/pasted-text.ts";

const SUM = String.raw`(?:9\+)?D(?:\+D|[-+M]9)*`;
/** Only a formula that has a name in it may have any shape, since `1-6` and `2/4` are seldom meant as sums. */
const FORMULA = String.raw`(?=(?:.*[-+M*/])?\(*a)[-+M*/(),a9D]+`;
const AMOUNT = `9|${SUM}|${FORMULA}`;
const DAMAGE = String.raw`(?:${AMOUNT})(?:\(${SUM}\))?(?:,?a|\(a\))?(?:\+${SUM}a)?`;
const MEASURE = String.raw`a|[a$]?9(?:(?:-9)?/9)?[a$']?(?:[.,]-)?`;
const PRICES = String.raw`(?:a:?)?9(?:[-M]9)?a?(?:[,;+&]?(?:a:?)?9a?)*`;
const NAME = String.raw`a(?:9|\(a\))?`;

/** The plain form of each column's cells, as a pattern for their whole shape. */
const FORMS: Record<string, string> = {
  ...Object.fromEntries(["price", "bulk", "capacity", "reach", "longRange"].map((key) => [key, MEASURE])),
  ...Object.fromEntries(["damage", "extraDamage", "twoHandedDamage", "healing"].map((key) => [key, DAMAGE])),
  ...Object.fromEntries(["cost", "mana", "useCost"].map((key) => [key, `${MEASURE}|${PRICES}`])),
  ...Object.fromEntries(["ammunition", "needsPerk", "needsSkill"].map((key) => [key, NAME])),
  range: String.raw`a|9[a']?(?:/9[a']?)?`,
  hands: "a|9a?9?",
  // The number of `Dodge 15` may be one to beat, and that of `Bleeding 2` a strength, so each needs a sign or a unit.
  resist: String.raw`a(?:,?[-+]9|\([-+]9\)|[-+(]${FORMULA})?(?:,?a|\(a\))?`,
  condition: String.raw`a(?:[,:]?9a|\((?:9?a|a9)\)|,a)?`,
  resistModifier: `[-+]?9|${FORMULA}`,
  duration: `9|a?9a|${FORMULA}`,
  trained: "a(?:[,;/]a)*",
};
/** A column that has no form of its own takes one word, one tick, or one number. */
const SIMPLE = "[a✓✔☑]\uFE0F?|a?9a?";
const LIKELY_DICE = new RegExp(String.raw`^${SUM}(?:/${SUM}|\(${SUM}\))?a?$`);
const THOUSANDS_GAP = /(?<=(?<![\d.,/])\d{1,3})\s(?=\d{3}(?![\d/]))/g;

/** Whether the whole of a cell has its column's plain form. A field may give a form in place of its column's. */
export function hasForm(column: string, cell: string, form = own(FORMS, column) ?? SIMPLE): boolean {
  const shape = shapeOf(cell.replaceAll(THOUSANDS_GAP, ""));
  // A price has no decimals to speak of, but a weight of 1.500 may be meant either way.
  if (hasTwoReadings(cell) && (column === "bulk" || column === "capacity")) return false;
  return new RegExp(`^(?:${form})$`, "u").test(shape) && !hasOddSecondDice(cell, shape);
}

/** Dice such as `1d20` and `1d8/1d10` most likely mean what they seem to, but may be a roll to hit or a second attack. */
export function isLikelyDice(cell: string): boolean {
  return LIKELY_DICE.test(shapeOf(cell).replaceAll("X", "D"));
}
