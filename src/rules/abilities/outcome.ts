import * as v from "valibot";
import type { Creature } from "../creature/creature.ts";
import type { Ruleset } from "../games/ruleset.ts";
import type { Test, TestSetup } from "../tests/test.ts";
import type { Amount } from "./amount.ts";
import type { Fields } from "./fields.ts";
import type { When } from "./situation.ts";
import type { Words } from "./words.ts";

/** What an outcome may ask as it is worked out. A formula that fails throws, and the outcome is then left out. */
export interface Context {
  readonly self: Creature;
  readonly test: TestSetup | undefined;
  readonly number: (formula: string) => number;
  /** With `each`, once for each time that the lowest cost was paid. */
  readonly amount: (formula: string, each?: boolean) => Amount;
}

/** What decides whether an outcome would do any good. */
export interface Prospect {
  readonly self: Creature;
  /** Absent while nobody is chosen. */
  readonly recipient: Creature | undefined;
  /** The test, once its dice are thrown. */
  readonly test: Test | undefined;
}

export interface Phrasing extends Words {
  readonly ruleset: Ruleset;
  /** The words for whom the outcome reaches. */
  readonly who: string;
}

type Schema<Kind extends string, Own extends Fields> = v.ObjectSchema<
  { kind: v.LiteralSchema<Kind, undefined> } & Own,
  undefined
>;

interface Definition<Own extends Fields, Values, Result> {
  readonly at: readonly When[];
  /** Its stored fields, in the order of its form. */
  readonly fields: Own;
  /** The fields that the form leaves out, since they would mean nothing. */
  hides?(outcome: Values, ruleset: Ruleset): readonly (string | false)[];
  /** What it does, as plain data with no formula left in it. */
  resolve(outcome: Values, context: Context): Result;
  /** Always, if absent. */
  isUseful?(result: NoInfer<Result>, prospect: Prospect, outcome: Values): boolean;
  /** Whether its recipient would rather not have it. Never, if absent. */
  harms?(outcome: Values): boolean;
  phrase(outcome: Values, words: Phrasing): string;
}

export interface OutcomeKind<Kind extends string, Own extends Fields, Result> extends Definition<
  Own,
  v.InferOutput<v.ObjectSchema<Own, undefined>>,
  Result
> {
  readonly kind: Kind;
  readonly schema: Schema<Kind, Own>;
}

export function defineOutcome<const Kind extends string, Own extends Fields, Result extends object>(
  kind: Kind,
  definition: Definition<Own, v.InferOutput<v.ObjectSchema<Own, undefined>>, Result>,
): OutcomeKind<Kind, Own, Result> {
  return { ...definition, kind, schema: v.object({ kind: v.literal(kind), ...definition.fields }) };
}
