import { PHYSICAL } from "../../combat/hit.ts";
import { LIMITS } from "../../limits.ts";
import { key, option, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** Changes how the hit at hand is worked out: its dice, how much of it counts, the armor that it passes, how easily it wounds, or its kind of damage. */
export const adjustHit = defineOutcome("adjustHit", {
  at: ["onHit"],
  fields: {
    how: option("twice", "highest", "doubled", "halved", "bypass", "pierce", "asMagic", "asType", "wound"),
    points: text("formula", "2"),
    type: key("damageTypes", PHYSICAL),
  },
  idleOptions: ({ stats }) => ("woundThreshold" in stats ? [] : ["wound"]),
  hides: ({ how }) => [!hasPoints(how) && "points", how !== "asType" && "type"],
  resolve: ({ how, points, type }, { number }) => ({
    how,
    points: hasPoints(how) ? Math.max(number(points), 0) : LIMITS.amount.max,
    type,
  }),
  contribute({ how, points, type }) {
    if (how === "asMagic" || how === "asType") return { countsAs: how === "asMagic" ? { magic: true } : { type } };
    if (how === "doubled" || how === "halved")
      return { guard: { of: "all", value: how === "halved" ? "half" : "double" } };
    if (how === "wound") return { wounding: points };
    if (how === "highest") return { rollsHighest: true };
    return how === "twice" ? { rollsTwice: true } : { pierce: points };
  },
  phrase: ({ how, points, type }, { t, damageType }) =>
    t(`Ability.does.adjustHit.${how}`, { points, type: damageType(type) }),
});

function hasPoints(how: string): boolean {
  return how === "pierce" || how === "wound";
}
