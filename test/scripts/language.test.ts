import { expect, test } from "vitest";
import { readLanguage } from "../../scripts/language.ts";
import { scratch } from "./scratch.ts";

test("merges files and nests dotted keys", () => {
  const folder = scratch({ "a.json": '\uFEFF{\r\n\t"A": {"b": "1"}\r\n}', "b.json": '{"A.c": "caf\\u00e9: #2"}' });
  expect(readLanguage(folder)).toEqual({ A: { b: "1", c: "café: #2" } });
});

test.each([
  ["in two files", '{"A": {"b": "2"}}', /b\.json: A\.b is defined twice/],
  ["once dotted", '{"A.b": "2"}', /A\.b is defined twice/],
  ["as a group over a text", '{"A": {"b": {"c": "2"}}}', /A\.b is defined twice/],
  ["as a text over a group", '{"A": "2"}', /A is defined twice/],
  ["in one file", '{"B": "1", "B": "2"}', /b\.json: .*unique/],
])("refuses a key defined twice %s", (_, second, message) => {
  expect(() => readLanguage(scratch({ "a.json": '{"A": {"b": "1"}}', "b.json": second }))).toThrow(message);
});
