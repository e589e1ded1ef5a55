import { expect, it } from "vitest";
import { readDice } from "../../src/rules/text/dice.ts";
import { readTypedNumber } from "../../src/rules/text/typed-number.ts";

it.each([
  [" 12 ", 12],
  ["+3", 3],
  ["−4", -4],
  ["– 4", -4],
  ["-0", 0],
  ["１２", 12],
  ["\u200b7", 7],
  ["0,5", 0.5],
  [".25", 0.25],
  ["1,000", 1000],
  ["12\u00a0500", 12_500],
  ["1.000.000", 1_000_000],
  ["", null],
  ["ten", null],
  ["12 gl", null],
  ["1e3", null],
  ["0x10", null],
  ["Infinity", null],
  ["1 2", null],
  ["--1", null],
])("reads the number %j as %s", (text, value) => {
  expect(readTypedNumber(text)).toBe(value);
});

it.each([
  ["D8", "1d8"],
  [" 2D6 +1", "2d6 + 1"],
  ["1 d 4 – 1+d6", "1d4 - 1 + 1d6"],
  ["3", "3"],
  ["", null],
  ["1d6 2", null],
  ["0d6", null],
  ["9999d6", null],
  ["1d6 + @pools.health.max", null],
  ["1d6[<b>]", null],
])("reads the dice %j as %j", (text, value) => {
  expect(readDice(text)).toBe(value);
});
