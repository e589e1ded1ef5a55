import { LIMITS } from "../../rules/limits.ts";
import {
  choice,
  flag,
  group,
  number,
  textOf,
  type ChoiceField,
  type FlagField,
  type NumberField,
  type TextField,
} from "../fields.ts";

export const USE_KINDS = ["none", "damage", "heal"] as const;

export type UseField = foundry.data.fields.SchemaField<{
  kind: ChoiceField<(typeof USE_KINDS)[number]>;
  formula: TextField;
  ignoreArmor: FlagField;
  magic: FlagField;
  /** The skill that the user tests, if any. */
  skill: TextField;
  /** The skill that a target tests to escape it, if any. */
  resist: TextField;
  resistModifier: NumberField;
  /** The target's defence that the user's test must meet, in a game that has them. */
  against: TextField;
  /** Healing whose source pays what it would cost the receiver. */
  free: FlagField;
}>;

/** What happens when a spell is cast or a piece of gear is used. */
export function useField({ magic }: { magic: boolean }): UseField {
  return group({
    kind: choice(USE_KINDS, "none"),
    formula: textOf("dice"),
    ignoreArmor: flag(),
    magic: flag(magic),
    skill: textOf("skill"),
    resist: textOf("skill"),
    resistModifier: number(0, LIMITS.modifier),
    against: textOf("defence"),
    free: flag(),
  });
}
