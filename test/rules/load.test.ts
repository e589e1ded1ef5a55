import { expect, it } from "vitest";
import { realmspire } from "../../src/rules/games/realmspire.ts";
import { weigh } from "../../src/rules/inventory/load.ts";

const PLAIN = {
  quantity: 1,
  carry: "carried",
  container: null,
  isContainer: false,
  isSuit: false,
  weightlessWorn: false,
};
const item = (id, bulk, rest = {}) => ({ ...PLAIN, id, bulk, ...rest });
const backpack = (id, rest) => item(id, 4, { isContainer: true, weightlessWorn: true, ...rest });
const load = (...items) => weigh(realmspire.load, items).bulk;

it("sums Bulk times quantity exactly", () => {
  expect(load(item("sword", 2), item("arrow", 0.1, { quantity: 3 }), item("chalk", 0.07, { quantity: 3 }))).toBe(2.51);
});

it("doubles armor that is not worn, and wears one suit at most", () => {
  const suit = (id, rest) => item(id, 5, { isSuit: true, carry: "equipped", ...rest });
  expect(load(suit("a"))).toBe(5);
  expect(load(suit("a", { carry: "carried" }))).toBe(10);
  expect(load(suit("a", { quantity: 2 }))).toBe(15);
  expect(load(suit("a"), suit("b"))).toBe(15);
});

it("counts a worn backpack's contents and a spare, but not the pack", () => {
  expect(load(backpack("worn", { carry: "equipped" }), backpack("spare"), item("rope", 2, { container: "worn" }))).toBe(
    6,
  );
});

it("leaves contents behind with their container, however deep", () => {
  const nested = [
    backpack("chest", { carry: "left" }),
    backpack("bag", { container: "chest" }),
    item("rope", 2, { container: "bag" }),
  ];
  expect(load(...nested)).toBe(0);
});

it("counts each item once where containers are missing or hold each other", () => {
  const { bulk, placements } = weigh(realmspire.load, [
    backpack("a", { container: "b" }),
    backpack("b", { container: "a" }),
    backpack("c", { container: "c" }),
    item("rope", 2, { container: "gone" }),
  ]);
  expect(bulk).toBe(14);
  expect([...placements.values()].map(({ parent }) => parent)).toEqual(["b", null, null, null]);
});
