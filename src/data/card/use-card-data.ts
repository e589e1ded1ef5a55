import * as v from "valibot";
import { rulesetOf } from "../../settings.ts";
import { checked, text, type JsonField, type TextField } from "../fields.ts";
import { Activation } from "./activation.ts";
import { hasPassed, rollSchema, Row, sidesOf, type RollSchema, type RollState, type Side } from "./roll-card.ts";
import { Spent } from "./test-schema.ts";

/** The ability that a card is for, and what the card has to remember about it. */
export const CardActivation = v.object({
  ...Activation.entries,
  /** The target's defence that the user's test must meet, and its value for each row. */
  against: v.optional(v.string()),
  dcs: v.optional(v.array(v.nullable(v.number()))),
  /** The user has had what it does to them. */
  reachedUser: v.optional(v.boolean()),
  /** In place of an ability: the card offers those of a turn that have to be chosen. */
  turn: v.optional(v.object({ when: v.picklist(["turnStart", "turnEnd"]), round: v.number(), taken: v.array(Spent) })),
});
export type CardActivation = v.InferOutput<typeof CardActivation>;

export interface UseState extends RollState {
  activation: CardActivation;
  /** Given by a caller that must not be served twice. */
  key: string;
  /** The change that set it off. Undoing that undoes this. */
  cause: string;
}

type Schema = RollSchema & { activation: JsonField<CardActivation>; key: TextField; cause: TextField };

/** An ability, or bare damage or healing. The first side is its user, and each target has a row. */
export class UseCardData extends foundry.abstract.TypeDataModel<Schema, ChatMessage.Implementation> {
  static override defineSchema(): Schema {
    // Foundry may validate just the part of a record that an update changes.
    const activation = checked(v.partial(v.object({ ...CardActivation.entries, turn: v.looseObject({}) })));
    return { ...rollSchema(Row), activation: activation as JsonField<CardActivation>, key: text(), cause: text() };
  }
}

/** Whether it is for an item's ability that a hit, a test or a turn set off. The table sees what it does, but no name. */
export function isPassive({ activation, sides: [user] }: UseState): boolean {
  return activation.origin !== undefined && !user?.context;
}

/** Null while the target has yet to resist. */
export function fateOf(state: UseState, row: Row): "failed" | "resisted" | "halved" | "affected" | null {
  const [user, target] = sidesOf(state, row);
  if (hasPassed(state, user) === false) return "failed";
  if (target?.choice === null) return null;
  if (missesDefence(state, row)) return "resisted";
  if (!hasResisted(state, user, target)) return "affected";
  return state.activation.half ? "halved" : "resisted";
}

/** Whether the user's test falls short of a target's defence, in a game that has them. */
export function missesDefence(state: UseState, row: Row): boolean {
  const test = state.sides[row.by]?.test;
  const dc = state.activation.dcs?.[state.rows.indexOf(row)] ?? null;
  return !!test && dc !== null && rulesetOf(state.ruleset)?.mechanic.outcome({ ...test, dc }).passed === false;
}

/** A resistance that was given no DC must meet the user's total, or else the easiest DC of the game. */
function hasResisted(state: UseState, user: Side | undefined, target: Side | undefined): boolean {
  const ruleset = rulesetOf(state.ruleset);
  if (!ruleset || !target?.test) return false;
  const { outcome } = ruleset.mechanic;
  const dc = target.test.dc ?? (user?.test ? outcome(user.test).total : ruleset.difficulties[0]);
  return outcome({ ...target.test, dc }).passed;
}
