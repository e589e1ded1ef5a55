import fc from "fast-check";
import { expect, it } from "vitest";
import { formula, FormulaError } from "../../../src/rules/text/formula.ts";
import { readFormula, writeFormula } from "../../../src/rules/text/typed-formula.ts";

const SPELLINGS = [
  ["Luck", "Luck"],
  ["Luck Points", "luck"],
  ["Brawn", "Strength"],
  ...["STR", "END", "DEX", "Strength", "luck"].map((name) => [name, name]),
];
const read = (typed) => readFormula(typed, SPELLINGS);

it.each([
  ["5 x END", "5 * END"],
  ["5Xend", "5 * END"],
  ["DEXx2", "DEX * 2"],
  ["\u00A05 × End\u200B ", "5 * END"],
  ["= STR − 1 – END", "STR - 1 - END"],
  ["５＊ＥＮＤ", "5 * END"],
  ["-str*-( end+1 )", "-STR * -(END + 1)"],
  ["MAX(1,2) ÷ Floor (str)", "max(1, 2) / floor(STR)"],
  ["1,5 · STR + 1,000", "1.5 * STR + 1000"],
  ["luck + luck  points + brawn", "Luck + luck + Strength"],
])("reads %j as %s", (typed, stored) => {
  expect(read(typed)).toBe(stored);
  expect(read(writeFormula(stored, SPELLINGS))).toBe(stored);
});

it.each([
  ["Strenght + 1", "unknownName", "Strenght"],
  ["2d6", "unknownName", "2d6"],
  ["constructor", "unknownName", "constructor"],
  ["END²", "syntax", "²"],
  ["50% * END", "syntax", "%"],
  ["5 END", "syntax", ""],
  ["", "syntax", ""],
  ["1+".repeat(60) + "1", "tooLong", "200"],
  ["(".repeat(100_000), "tooLong", "200"],
])("refuses %#", (typed, problem, detail) => {
  expect(() => read(typed)).toThrow(expect.objectContaining({ problem, detail }));
});

it("gives any text a meaning that survives being shown and typed again, or a cause", () => {
  const piece = fc.constantFrom(..."+-−*x×/(),. 0159e".split(""), "min(", "floor(", "str", "END", "luck", " points");
  const texts = fc.oneof(fc.string({ unit: piece, maxLength: 9 }), fc.string({ unit: "binary" }));
  let understood = 0;
  const property = fc.property(texts, (typed) => {
    let stored;
    try {
      stored = read(typed);
    } catch (error) {
      if (error instanceof FormulaError) return;
      throw error;
    }
    understood++;
    expect(read(writeFormula(stored, SPELLINGS))).toBe(stored);
    expect(SPELLINGS.map(([, name]) => name)).toEqual(expect.arrayContaining([...formula(stored).names]));
  });
  fc.assert(property, { seed: 6, numRuns: 6000 });
  expect(understood).toBeGreaterThan(100);
});
