import type { Thrown } from "../../dice/damage-roll.ts";
import { rulesetOf } from "../../settings.ts";
import { json, text, type JsonField, type TextField } from "../fields.ts";
import { rollSchema, hasPassed, sidesOf, type RollState, type RollSchema, type Row, type Side } from "./roll-card.ts";

export interface ItemUse {
  kind: "none" | "damage" | "heal";
  formula: string;
  ignoreArmor: boolean;
  magic: boolean;
  free?: boolean;
  /** The test by which a target escapes. */
  resist?: Side["preset"];
  /** The target's defence that the user's test must meet, and its value for each row. */
  against?: string;
  dcs?: (number | null)[];
  /** One throw serves all targets. */
  thrown: Thrown | null;
}

export interface UseState extends RollState {
  working: ItemUse;
  /** Given by a caller that must not be served twice. */
  key: string;
}

type Schema = RollSchema & { working: JsonField<ItemUse>; key: TextField };

/** A spell, a piece of gear, or bare damage or healing. The first side is its user, and each target has a row. */
export class UseCardData extends foundry.abstract.TypeDataModel<Schema, ChatMessage.Implementation> {
  static override defineSchema(): Schema {
    return { ...rollSchema(), working: json<ItemUse>(), key: text() };
  }
}

/** Null while the target has yet to resist. */
export function fateOf(state: UseState, row: Row): "failed" | "resisted" | "affected" | null {
  const [user, target] = sidesOf(state, row);
  if (hasPassed(state, user) === false) return "failed";
  if (target?.choice === null) return null;
  const mechanic = rulesetOf(state.ruleset)?.mechanic;
  const dc = state.working.dcs?.[state.rows.indexOf(row)] ?? null;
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
