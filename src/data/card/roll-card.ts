import * as v from "valibot";
import { rulesetOf } from "../../settings.ts";
import {
  checked,
  flag,
  list,
  text,
  type FlagField,
  type JsonField,
  type ListField,
  type TextField,
} from "../fields.ts";
import { AbilityContext, HitActivation } from "./activation.ts";
import { Appearance } from "./card-actors.ts";
import { appliedIn, CardChange, type WithChanges } from "./card-changes.ts";
import { GivenModifier, Preset, StoredTest } from "./test-schema.ts";

/** One actor's part on a card. */
export const Side = v.object({
  /** A UUID. Blank for damage that nobody deals. */
  actor: v.string(),
  ...Appearance.entries,
  /** What was tried, in words. */
  title: v.string(),
  test: v.nullable(StoredTest),
  /** The answer that its owner gave: a skill, a defence or `none`. */
  choice: v.nullable(v.string()),
  /** What is already decided about its test, should it answer with that skill. */
  preset: Preset,
  /** The modifiers that were switched for its test. A list, since Foundry would split a key at its dots. */
  switches: v.optional(v.array(v.object({ id: v.string(), on: v.boolean() }))),
  context: v.optional(AbilityContext),
  /** What the abilities that altered its test leave to the table. */
  notes: v.optional(v.array(v.string())),
  /** A GM set the preset, so a player cannot change it or hide the result from the GMs. */
  bound: v.optional(v.boolean()),
  /** What another actor's help brings to its test. */
  help: v.optional(GivenModifier),
  /** A later attempt at a long task has followed it. */
  closed: v.optional(v.boolean()),
  /** The users who may see its result; null for all who see the card. */
  seenBy: v.nullable(v.array(v.string())),
  /** The actor's game session when it rolled. Spending ends with the next. */
  gameSession: v.number(),
});
export type Side = v.InferOutput<typeof Side>;

/** One side acting on another, by their indexes. With nobody to act on, the target is chosen when it is applied. */
export const Row = v.object({
  by: v.number(),
  against: v.nullable(v.number()),
  activations: v.optional(v.array(HitActivation)),
});
export type Row = v.InferOutput<typeof Row>;

/** What every card with dice holds. */
export interface RollState<RowType extends Row = Row> extends WithChanges {
  ruleset: string;
  title: string;
  img: string;
  sides: Side[];
  rows: RowType[];
  settled: boolean;
  /** The whole card has been taken back. */
  undone: boolean;
}

export type RollSchema<RowType extends Row = Row> = {
  ruleset: TextField;
  title: TextField;
  img: TextField;
  sides: ListField<JsonField<Side>>;
  rows: ListField<JsonField<RowType>>;
  changes: ListField<JsonField<CardChange>>;
  settled: FlagField;
  undone: FlagField;
  /** Its author changed it by other means than playing. */
  edited: FlagField;
};

export function rollSchema<RowType extends Row>(row: v.GenericSchema<RowType>): RollSchema<RowType> {
  return {
    ruleset: text(),
    title: text(),
    img: text(),
    sides: list(checked(Side)),
    rows: list(checked(row)),
    changes: list(checked(CardChange)),
    settled: flag(),
    undone: flag(),
    edited: flag(),
  };
}

export function newRollState<RowType extends Row>(ruleset: string, title: string, img = ""): RollState<RowType> {
  return { ruleset, title, img, sides: [], rows: [], changes: [], settled: false, undone: false };
}

export function sidesOf({ sides }: RollState, { by, against }: Row): [Side | undefined, Side | undefined] {
  return [sides[by], against === null ? undefined : sides[against]];
}

/** What is already decided about a side's test, if it answers with this skill or attribute. */
export function presetFor(
  { preset, switches = [], help }: Side,
  key: string | null | undefined,
): (Preset & { switches: Record<string, boolean> }) | undefined {
  if (preset.skill !== key && (preset.skill !== null || preset.attribute !== key)) return undefined;
  const helped = help && { modifiers: [...(preset.modifiers ?? []), help], assisted: true };
  return { ...preset, ...helped, switches: Object.fromEntries(switches.map(({ id, on }) => [id, on])) };
}

/** Roll Again retires a contest's sides, which stay on the card undrawn. */
export function isInPlay({ rows }: RollState, index: number): boolean {
  return rows.length === 0 || rows.some(({ by, against }) => by === index || against === index);
}

export function isOpen({ settled, undone }: RollState): boolean {
  return !settled && !undone;
}

/** Whether a side may still answer and spend: it is in play, and nothing that rests on it has been applied. */
export function isSideOpen(state: RollState, index: number): boolean {
  const rows = state.rows.flatMap(({ by, against }, row) => (by === index || against === index ? [row] : []));
  if (!isOpen(state) || !isInPlay(state, index) || state.sides[index]?.closed) return false;
  return rows.every((row) => appliedIn(state, row).length === 0);
}

export function isRowPublic(state: RollState, row: Row): boolean {
  return sidesOf(state, row).every((side) => !side?.seenBy);
}

/** Undefined for a side that has made no test. */
export function hasPassed({ ruleset }: RollState, side: Side | undefined): boolean | undefined {
  return side?.test ? rulesetOf(ruleset)?.mechanic.outcome(side.test).passed : undefined;
}
