import type { TestRequest } from "../../play/actions/test/plan-test.ts";
import type { Test } from "../../rules/tests/test.ts";
import { rulesetOf } from "../../settings.ts";
import { flag, json, list, text, type FlagField, type JsonField, type ListField, type TextField } from "../fields.ts";
import { appliedIn, type CardChange, type Ledger } from "./card-changes.ts";

/** One actor's part on a card. Its name and picture are kept, since a token may be deleted. */
export interface Side {
  actor: string;
  name: string;
  img: string;
  /** What was tried, in words. */
  title: string;
  test: Test | null;
  /** The answer that its owner gave: a skill, a defence or `none`. */
  choice: string | null;
  /** What is already decided about its test, should it answer with that skill. */
  preset: Omit<TestRequest, "switches" | "exert" | "visibility">;
  /** The modifiers that were switched for its test. A list, since Foundry would split a key at its dots. */
  switches?: { id: string; on: boolean }[];
  /** A GM set the preset, so a player cannot change it or hide the result from the GMs. */
  bound?: boolean;
  /** The users who may see its result; null for all who see the card. */
  seenBy: string[] | null;
  /** The actor's game session when it rolled. Spending ends with the next. */
  gameSession: number;
}

/** One side acting on another, by their indexes. With nobody to act on, the target is chosen when it is applied. */
export interface Row {
  by: number;
  against: number | null;
}

/** What every card with dice holds. */
export interface RollState<RowType extends Row = Row> extends Ledger {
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
};

export function rollSchema<RowType extends Row = Row>(): RollSchema<RowType> {
  return {
    ruleset: text(),
    title: text(),
    img: text(),
    sides: list(json<Side>()),
    rows: list(json<RowType>()),
    changes: list(json<CardChange>()),
    settled: flag(),
    undone: flag(),
  };
}

export function newRollState<RowType extends Row>(ruleset: string, title: string, img = ""): RollState<RowType> {
  return { ruleset, title, img, sides: [], rows: [], changes: [], settled: false, undone: false };
}

export function sidesOf({ sides }: RollState, { by, against }: Row): [Side | undefined, Side | undefined] {
  return [sides[by], against === null ? undefined : sides[against]];
}

/** What is already decided about a side's test, if it answers with this skill or attribute. */
export function presetFor({ preset, switches = [] }: Side, key: string | null | undefined): TestRequest | undefined {
  if (preset.skill !== key && (preset.skill !== null || preset.attribute !== key)) return undefined;
  return { ...preset, switches: Object.fromEntries(switches.map(({ id, on }) => [id, on])) };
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
  if (!isOpen(state) || !isInPlay(state, index)) return false;
  return rows.every((row) => appliedIn(state, row).length === 0);
}

export function isRowPublic(state: RollState, row: Row): boolean {
  return sidesOf(state, row).every((side) => !side?.seenBy);
}

/** Undefined for a side that has made no test. */
export function hasPassed({ ruleset }: RollState, side: Side | undefined): boolean | undefined {
  return side?.test ? rulesetOf(ruleset)?.mechanic.outcome(side.test).passed : undefined;
}
