import * as v from "valibot";
import { rulesetOf } from "../../settings.ts";
import { checked, text, type JsonField, type TextField } from "../fields.ts";
import { hasPassed, rollSchema, Row, sidesOf, type RollSchema, type RollState, type Side } from "./roll-card.ts";
import { Preset, Thrown } from "./test-schema.ts";

/** What a spell, a piece of gear or a bare roll does to its targets. */
export const ItemUse = v.object({
  kind: v.picklist(["none", "damage", "heal"]),
  formula: v.string(),
  ignoreArmor: v.boolean(),
  magic: v.boolean(),
  free: v.optional(v.boolean()),
  /** The test by which a target escapes. */
  resist: v.optional(Preset),
  /** The target's defence that the user's test must meet, and its value for each row. */
  against: v.optional(v.string()),
  dcs: v.optional(v.array(v.nullable(v.number()))),
  /** One throw serves all targets. */
  thrown: v.nullable(Thrown),
});
export type ItemUse = v.InferOutput<typeof ItemUse>;

export interface UseState extends RollState {
  use: ItemUse;
  /** Given by a caller that must not be served twice. */
  key: string;
}

type Schema = RollSchema & { use: JsonField<ItemUse>; key: TextField };

/** A spell, a piece of gear, or bare damage or healing. The first side is its user, and each target has a row. */
export class UseCardData extends foundry.abstract.TypeDataModel<Schema, ChatMessage.Implementation> {
  static override defineSchema(): Schema {
    // Foundry may validate just the part of a record that an update changes.
    return { ...rollSchema(Row), use: checked(v.partial(ItemUse)) as JsonField<ItemUse>, key: text() };
  }
}

/** Null while the target has yet to resist. */
export function fateOf(state: UseState, row: Row): "failed" | "resisted" | "affected" | null {
  const [user, target] = sidesOf(state, row);
  if (hasPassed(state, user) === false) return "failed";
  if (target?.choice === null) return null;
  const mechanic = rulesetOf(state.ruleset)?.mechanic;
  const dc = state.use.dcs?.[state.rows.indexOf(row)] ?? null;
  if (mechanic && user?.test && dc !== null && !mechanic.outcome({ ...user.test, dc }).passed) return "resisted";
  return hasResisted(state, user, target) ? "resisted" : "affected";
}

/** A resistance that was given no DC must meet the user's total, or else the easiest DC of the game. */
function hasResisted(state: UseState, user: Side | undefined, target: Side | undefined): boolean {
  const ruleset = rulesetOf(state.ruleset);
  if (!ruleset || !target?.test) return false;
  const { outcome } = ruleset.mechanic;
  const dc = target.test.dc ?? (user?.test ? outcome(user.test).total : ruleset.difficulties[0]);
  return outcome({ ...target.test, dc }).passed;
}
