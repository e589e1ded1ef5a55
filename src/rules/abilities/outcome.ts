import * as v from "valibot";
import type { EffectCopy } from "../cards/activation.ts";
import type { DamagePart, Guard } from "../combat/hit.ts";
import type { Creature } from "../creature/creature.ts";
import type { Ruleset } from "../games/ruleset.ts";
import type { SingleChange } from "../history/change.ts";
import type { Read } from "../history/reads.ts";
import type { GivenZone } from "../history/vitals.ts";
import type { Test, TestSetup } from "../tests/test.ts";
import type { Amount } from "../text/amount.ts";
import type { AbilityArea } from "./area.ts";
import { Branch } from "./branch.ts";
import type { Duration } from "./duration.ts";
import type { Ending } from "./ending.ts";
import type { When, Whose } from "./events.ts";
import type { Fields, ItemCopy } from "./fields.ts";
import type { Words } from "./words.ts";

/** What an outcome may ask as it is worked out. A formula that fails throws, and the outcome is then left out. */
export interface Context {
  readonly ruleset: Ruleset;
  readonly test: TestSetup | undefined;
  /** How all that the ability gives can end before its time. */
  readonly endings: readonly Ending[];
  readonly number: (formula: string) => number;
  /** With `each`, once for each time that the lowest cost was paid. */
  readonly amount: (formula: string, each?: boolean) => Amount;
}

/** What decides whether an outcome would do any good. */
export interface Usefulness {
  readonly self: Creature;
  /** Absent while nobody is chosen. */
  readonly recipient: Creature | undefined;
  /** The test, once its dice are thrown. */
  readonly test: Test | undefined;
}

/** What becomes an Active Effect. It is named for its one condition, or else for its ability, unless it has a name. */
export interface Lasting extends Partial<Omit<EffectCopy, "lifetime">> {
  readonly lasts: Duration;
  /** What it adds to the value of its condition. */
  readonly value?: number;
  /** It stays with the ability's item, and each filling uses up one of `fuel`, unless that is blank. */
  readonly flame?: { readonly fuel: string };
  /** The name of the NPC whose tokens come with it, and how many. */
  readonly summons?: { readonly name: string; readonly count: number };
  readonly mark?: { readonly spares: boolean };
  readonly zone?: GivenZone;
}

export interface ItemDeed {
  readonly way: "give" | "take" | "drop" | "damage" | "mend";
  readonly copy: ItemCopy | null;
  readonly which: "suit" | "weapon" | "shield" | "named";
  readonly called: string;
  readonly count: number;
}

/** What a result comes to once its dice are thrown. Cards know only these few things, whatever kinds of outcome there are. */
export interface Contribution {
  /** A hit of its own. Several for one recipient are the parts of one hit. */
  readonly damage?: Omit<DamagePart, "amount">;
  /** A further part of the hit at hand. With no type, it has that of the hit. */
  readonly extra?: { readonly type: string | null };
  /** It stands in for the dice of the hit at hand. */
  readonly replacesDice?: boolean;
  /** The hit's own dice are thrown again, and the higher sum counts. */
  readonly rollsTwice?: boolean;
  /** Each of the hit's dice counts as its highest face. */
  readonly rollsHighest?: boolean;
  /** How much of the armor the hit at hand passes. */
  readonly pierce?: number;
  /** How much lower the Wound Threshold counts against the hit at hand. */
  readonly wounding?: number;
  /** What the hit's own damage counts as. */
  readonly countsAs?: Partial<Pick<DamagePart, "type" | "magic">>;
  /** What happens to one of the recipient's items, or to one that it gains. */
  readonly item?: ItemDeed;
  readonly guard?: Omit<Guard, "label">;
  readonly change?: SingleChange;
  readonly lasting?: Lasting;
  /** How many metres its recipient is pushed, or below 0 pulled. */
  readonly push?: number;
  /** Its recipient is teleported, or changes places with its user. */
  readonly jump?: "teleport" | "swap";
  /** What is left to the table. */
  readonly note?: string;
  /** What all who see the card are told. */
  readonly announcement?: string;
  readonly distance?: number;
}

export interface Phrasing extends Words {
  readonly ruleset: Ruleset;
  /** The words for whom the outcome reaches. */
  readonly who: string;
  /** Whether that is the ability's user, who takes damage where another is dealt it. */
  readonly reaches: "self" | "other";
  /** Whether the test or the hit at hand is the user's own. */
  readonly event: "own" | "other";
  readonly when: When;
  /** The words for the other side. */
  readonly other: string;
  readonly area: AbilityArea | null;
}

const IF = v.optional(Branch);

type Schema<Kind extends string, Own extends Fields> = v.ObjectSchema<
  { kind: v.LiteralSchema<Kind, undefined>; if: typeof IF } & Own,
  undefined
>;

interface Definition<Own extends Fields, Values, Result> {
  readonly at: readonly When[];
  /** Whose events it can answer. It is anyone's if this is absent. */
  readonly whose?: readonly Whose[];
  /** Whether it can do anything in a game. Always, if absent. */
  suits?(ruleset: Ruleset): boolean;
  /** The options of its lists that would do nothing in a game. */
  idleOptions?(ruleset: Ruleset): readonly string[];
  /** Its stored fields, in the order of its form. */
  readonly fields: Own;
  /** Whether it can happen at one of those events as its fields stand. Always, if absent. */
  fits?(outcome: Values, when: When): boolean;
  /** The fields that the form leaves out, since they would mean nothing. */
  hides?(outcome: Values, ruleset: Ruleset, when: When): readonly (string | false)[];
  /** What it does, as plain data with no formula left in it. */
  resolve(outcome: Values, context: Context): Result;
  /** What it does on a card. `total` is what its `amount` has come to. One that only alters a test contributes nothing. */
  contribute(result: NoInfer<Result>, total: number): Contribution;
  /** What `isUseful` reads of its recipient. */
  reads?(outcome: Values, ruleset: Ruleset): Read[];
  /** Always, if absent. */
  isUseful?(result: NoInfer<Result>, prospect: Usefulness, outcome: Values): boolean;
  /** Whether its recipient would rather not have it. Never, if absent. */
  harms?(outcome: Values, ruleset: Ruleset): boolean;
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
  return { ...definition, kind, schema: v.object({ kind: v.literal(kind), if: IF, ...definition.fields }) };
}
