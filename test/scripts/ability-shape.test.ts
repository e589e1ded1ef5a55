import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { currentReference, REFERENCE } from "../../scripts/ability-shape.ts";
import { KINDS } from "../../src/rules/abilities/outcomes/index.ts";

it("the reference has the shape of an ability as it is now (npm run reference writes it)", async () => {
  expect(readFileSync(REFERENCE, "utf8")).toBe(await currentReference());
});

it("there are fewer than 25 kinds of outcome", () => {
  expect(Object.keys(KINDS).length).toBeLessThan(25);
});
