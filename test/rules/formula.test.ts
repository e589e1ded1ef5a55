import { expect, it } from "vitest";
import { describeFormula, formula } from "../../src/rules/text/formula.ts";

const lookup = (name) => ({ STR: 7, END: 6 })[name];

it.each([
  ["4 * STR + 2 * END", 40],
  ["-STR + (END - 1) * 2", 3],
  ["ceil(STR / 2) + floor(STR / 2)", 7],
  ["max(0, min(STR - 2, 4))", 4],
])("evaluates %s", (text, value) => {
  expect(formula(text).evaluate(lookup)).toBe(value);
});

it.each([
  ["", "syntax"],
  ["1 2", "syntax"],
  ["2d6", "syntax"],
  ["STR.constructor", "syntax"],
  ["STR > 2 ? 1 : 0", "syntax"],
  ["'5'", "syntax"],
  ["floor(1, 2)", "syntax"],
  ["alert(1)", "unknownName"],
  ["STR / (END - 6)", "divisionByZero"],
  ["1e308 * 10", "notFinite"],
  ["1 + ".repeat(60) + "1", "tooLong"],
])("refuses %j as %s", (text, problem) => {
  expect(() => formula(text).evaluate(lookup)).toThrow(expect.objectContaining({ problem }));
});

it("explains itself with each name's value", () => {
  expect(describeFormula("5 * END", lookup)).toBe("5 × END 6");
  expect(describeFormula("floor(STR / 2)", lookup)).toBe("floor(STR 7 / 2)");
});
