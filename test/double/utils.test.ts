import { expect, test } from "vitest";
import {
  diffObject,
  expandObject,
  flattenObject,
  isNewerVersion,
  mergeObject,
  performIntegerSort,
} from "./utils/helpers.ts";
import { Semaphore } from "./utils/semaphore.ts";

test("objects expand, flatten, merge and differ", () => {
  expect(expandObject({ "a.b": 1, "a.c": [{ "d.e": 2 }] })).toEqual({ a: { b: 1, c: [{ d: { e: 2 } }] } });
  expect(flattenObject({ a: { b: 1, c: {}, d: [1] } })).toEqual({ "a.b": 1, "a.c": {}, "a.d": [1] });
  expect(mergeObject({ a: { b: 1 }, c: [1, 2] }, { "a.d": 2, c: [3], e: 1 }, { insertKeys: false })).toEqual({
    a: { b: 1, d: 2 },
    c: [3],
  });
  expect(diffObject({ a: { b: 1, c: 2 }, d: [1] }, { a: { b: 1, c: 3 }, d: [1] })).toEqual({ a: { c: 3 } });
});

test("versions compare by number", () => {
  expect([isNewerVersion("1.10.0", "1.9.0"), isNewerVersion("1.9", "1.9")]).toEqual([true, false]);
});

test("sorting takes a gap, or renumbers when there is none", () => {
  const place = (...sorts) => {
    const siblings = sorts.map((sort) => ({ sort }));
    return performIntegerSort({ sort: 99 }, { target: siblings[1], siblings }).map(({ update }) => update.sort);
  };
  expect([place(10, 20), place(0, 0)]).toEqual([[15], [100_000, 200_000, 300_000]]);
});

test("a semaphore runs one task at a time, past a failure", async () => {
  const [semaphore, steps] = [new Semaphore(1), []];
  const failing = semaphore.add(async () => {
    await new Promise((resolve) => setTimeout(resolve));
    steps.push("first");
    throw new Error("Failed");
  });
  await Promise.allSettled([failing, semaphore.add(() => steps.push("second"))]);
  expect(steps).toEqual(["first", "second"]);
});
