import { expect, it } from "vitest";
import { resolveHit } from "../../../src/rules/combat/hit.ts";
import { realmspire } from "../../../src/rules/games/realmspire.ts";
import { houseOf, overlay } from "../../../src/rules/house-rules/overlay.ts";

const part = (amount, type = "physical", more = {}) => ({ amount, type, ...more });
const magic = (amount) => part(amount, "fire", { magic: true });

function arithmetic(parts, { armor = 0, wards = false, guards = [], ...hit }) {
  const protection = { armor, wards, guards: guards.map(([of, value]) => ({ of, value, label: of })) };
  const { dealt, steps, taken } = resolveHit({ parts, ...hit }, protection);
  return [dealt, ...steps.map(({ step, change }) => `${step} ${change}`), taken].join(", ");
}

it.each([
  [
    "armor once, off physical first",
    [part(4, "fire"), part(7)],
    { armor: 3, guards: [["fire", "double"]] },
    "11, armor -3, double 4, 12",
  ],
  [
    "the rest of the armor off fire",
    [part(2), part(4, "fire")],
    { armor: 3, guards: [["fire", "double"]] },
    "6, armor -3, double 3, 6",
  ],
  ["no armor against magic", [magic(8)], { armor: 5 }, "8, 8"],
  ["half of warding armor", [magic(8)], { armor: 5, wards: true }, "8, armor -2, 6"],
  ["no more than the armor in all", [part(4), magic(8)], { armor: 5, wards: true }, "12, armor -5, 7"],
  ["a part that ignores armor", [part(1), part(4, "cold", { ignoreArmor: true })], { armor: 5 }, "5, armor -1, 4"],
  [
    "immunity before weakness",
    [part(6, "poison"), part(2)],
    {
      guards: [
        ["poison", "immune"],
        ["poison", 3],
      ],
    },
    "8, immune -6, 2",
  ],
  [
    "halving once, rounded down",
    [part(7, "fire")],
    {
      guards: [
        ["fire", "half"],
        ["all", "half"],
      ],
    },
    "7, half -4, 3",
  ],
  ["one rounding for two parts", [part(3), part(3, "fire")], { guards: [["all", "half"]] }, "6, half -3, 3"],
  [
    "half and double cancelling",
    [part(7, "fire")],
    {
      guards: [
        ["fire", "half"],
        ["fire", "double"],
      ],
    },
    "7, 7",
  ],
  [
    "flat amounts last",
    [part(9, "fire")],
    {
      guards: [
        ["all", -7],
        ["fire", 2],
        ["fire", "half"],
      ],
    },
    "9, half -5, flat 2, flat -6, 0",
  ],
  [
    "a guard of one type before one of all",
    [part(3), part(3, "fire")],
    {
      guards: [
        ["all", -3],
        ["physical", -3],
      ],
    },
    "6, flat -3, flat -3, 0",
  ],
  [
    "a Perfect Block",
    [part(8), magic(5)],
    {
      block: 2,
      guards: [
        ["physical", "immune"],
        ["magic", "half"],
      ],
    },
    "13, block -2, immune -6, half -3, 2",
  ],
  ["a test for half before armor", [part(11)], { halved: true, armor: 2 }, "11, resisted -6, armor -2, 3"],
  ["a penalty off its own type", [part(1), part(-3), part(4, "fire")], {}, "4, 4"],
  ["the last word, halving", [part(9)], { armor: 2, adjust: "half" }, "9, armor -2, adjust -4, 3"],
  ["the last word, never below 0", [part(3)], { adjust: -5 }, "3, adjust -3, 0"],
])("counts %s", (_, parts, given, expected) => {
  expect(arithmetic(parts, given)).toBe(expected);
});

it.each([
  [["physical", "holy fire", "яд"], undefined],
  [["fire"], "noPhysical"],
  [["physical", "magic"], "damageType"],
  [["physical", "a.b"], "damageType"],
  [["physical", "physical"], "twice"],
])("judges the house rule for damage types %j", (damageTypes, problem) => {
  const ruleset = overlay(realmspire, { damageTypes });
  expect(houseOf(ruleset).faults[0]?.problem).toBe(problem);
  expect(ruleset.damageTypes).toEqual(problem ? realmspire.damageTypes : damageTypes);
});
