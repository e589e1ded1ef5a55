import * as v from "valibot";
import type { Test } from "../../rules/tests/test.ts";

const Numbers = v.array(v.number());
const GivenValue = v.union([v.number(), v.picklist(["boon", "bane", "aptitude"])]);

export const Spent = v.object({
  key: v.string(),
  label: v.optional(v.string()),
  kind: v.picklist(["reroll", "successes", "modifier", "pardon"]),
  pool: v.string(),
  cost: v.number(),
  burned: v.boolean(),
  successes: v.number(),
  least: v.optional(v.number()),
});

/** A test as a card stores it. */
export const StoredTest: v.GenericSchema<Test> = v.object({
  ruleset: v.string(),
  attribute: v.string(),
  skill: v.nullable(v.string()),
  score: v.number(),
  rank: v.number(),
  training: v.number(),
  fixed: v.optional(v.boolean()),
  limitedBy: v.nullable(v.string()),
  modifiers: v.array(
    v.object({
      id: v.string(),
      label: v.optional(v.string()),
      value: v.union([GivenValue, v.literal("fail")]),
      dice: v.optional(v.string()),
      by: v.optional(v.object({ name: v.string(), img: v.string(), hidden: v.optional(v.boolean()) })),
    }),
  ),
  required: v.number(),
  spends: v.array(Spent),
  fortune: v.optional(v.object({ lucky: Numbers, unlucky: Numbers })),
  check: v.optional(
    v.object({ count: v.number(), faces: v.number(), edgeDice: v.number(), floor: v.optional(v.number()) }),
  ),
  dc: v.nullish(v.number()),
  rerolled: v.optional(v.array(Numbers)),
  dice: Numbers,
});

export const GivenModifier = v.object({ label: v.string(), value: GivenValue });

/** What is decided about a test before its side answers. */
export const Preset = v.object({
  skill: v.nullish(v.string()),
  attribute: v.nullish(v.string()),
  modifiers: v.optional(v.array(GivenModifier)),
  required: v.nullish(v.number()),
  dc: v.nullish(v.number()),
  limitedBy: v.nullish(v.string()),
  assisted: v.optional(v.boolean()),
  save: v.optional(v.boolean()),
});
export type Preset = v.InferOutput<typeof Preset>;

/** The faces of a damage roll and their sum, without any bonus. A hidden roll is kept only here, not in `rolls`. */
export const Thrown = v.object({ faces: Numbers, sum: v.number() });
export type Thrown = v.InferOutput<typeof Thrown>;
