import type { Thrown } from "../../dice/damage-roll.ts";
import { json, text, type JsonField, type TextField } from "../fields.ts";
import { exchangeSchema, hasPassed, sidesOf, type Exchange, type ExchangeSchema, type Row } from "./exchange.ts";

export interface Working {
  kind: "none" | "damage" | "heal";
  formula: string;
  ignoreArmor: boolean;
  magic: boolean;
  /** One throw serves all targets. */
  thrown: Thrown | null;
}

export interface UseState extends Exchange {
  working: Working;
  /** Given by a caller that must not be served twice. */
  key: string;
}

type Schema = ExchangeSchema & { working: JsonField<Working>; key: TextField };

/** A spell, a piece of gear, or bare damage or healing. The first side is its user, and each target has a row. */
export class UseCardData extends foundry.abstract.TypeDataModel<Schema, ChatMessage.Implementation> {
  static override defineSchema(): Schema {
    return { ...exchangeSchema(), working: json<Working>(), key: text() };
  }
}

/** Null while the target has yet to resist. */
export function fateOf(state: Exchange, row: Row): "failed" | "resisted" | "affected" | null {
  const [user, target] = sidesOf(state, row);
  if (hasPassed(state, user) === false) return "failed";
  if (target?.choice === null) return null;
  return hasPassed(state, target) ? "resisted" : "affected";
}
