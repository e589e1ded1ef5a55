import { expect, test } from "vitest";
import { expandObject, flattenObject, mergeObject } from "./utils/helpers.ts";

test("objects expand, flatten and merge", () => {
  expect(expandObject({ "a.b": 1, "a.c": [{ "d.e": 2 }] })).toEqual({ a: { b: 1, c: [{ d: { e: 2 } }] } });
  expect(flattenObject({ a: { b: 1, c: {}, d: [1] } })).toEqual({ "a.b": 1, "a.c": {}, "a.d": [1] });
  expect(mergeObject({ a: { b: 1 }, c: [1, 2] }, { "a.d": 2, c: [3], e: 1 }, { insertKeys: false })).toEqual({
    a: { b: 1, d: 2 },
    c: [3],
  });
});
