import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { startParty } from "../support/fight.ts";

const namesIn = (object, prefix = "") =>
  Object.entries(object).flatMap(([key, value]) =>
    typeof value === "function" ? prefix + key : namesIn(value, `${prefix}${key}.`),
  );

it("the reference has a row for every call, and for no other", async () => {
  await startParty();
  const [calls] = readFileSync("docs/reference.md", "utf8").match(/^## Calls$.*?^## /ms);
  const firstCells = calls.match(/^\|[^|]+/gm).join("");
  const listed = [...firstCells.matchAll(/`([\w.]+)\(/g)].map(([, name]) => name);
  expect(listed.toSorted()).toEqual(namesIn(game.realmspire).toSorted());
});
