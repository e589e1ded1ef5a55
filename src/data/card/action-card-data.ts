import * as v from "valibot";
import type { WithChanges } from "../../rules/cards/changes.ts";
import { Skipped } from "../../rules/cards/state.ts";
import {
  checked,
  choice,
  list,
  optional,
  text,
  type ChoiceField,
  type JsonField,
  type ListField,
  type OptionalJsonField,
  type TextField,
} from "../fields.ts";
import { changesSchema, type ChangesSchema } from "./roll-card.ts";

/** The GM's word on a use that the game leaves to them. */
const RULINGS = ["none", "awaited", "allowed", "refused"] as const;
type Ruling = (typeof RULINGS)[number];

/** The world time at which an action began, and the seconds by which it moved the clock. */
const TimeTaken = v.object({ from: v.number(), seconds: v.number() });
export type TimeTaken = v.InferOutput<typeof TimeTaken>;

/** The UUID of the item that a GM identified. */
const Identified = v.object({ item: v.string(), undone: v.boolean() });
type Identified = v.InferOutput<typeof Identified>;

export interface ActionState extends WithChanges {
  ruleset: string;
  action: string;
  title: string;
  note: string;
  ruling?: Ruling;
  skipped: Skipped[];
  time?: TimeTaken;
  identified?: Identified;
}

type ActionCardSchema = ChangesSchema & {
  ruleset: TextField;
  /** The game's term for what was done, such as `rest.long` or `use.march`. */
  action: TextField;
  /** Only a GM's action for a group has one. */
  title: TextField;
  note: TextField;
  ruling: ChoiceField<Ruling>;
  skipped: ListField<JsonField<Skipped>>;
  time: OptionalJsonField<TimeTaken>;
  identified: OptionalJsonField<Identified>;
};

/** Something done without dice: a rest, a march, a new game session. */
export class ActionCardData extends foundry.abstract.TypeDataModel<ActionCardSchema, ChatMessage.Implementation> {
  static override defineSchema(): ActionCardSchema {
    return {
      ruleset: text(),
      action: text(),
      title: text(),
      note: text(),
      ruling: choice(RULINGS, "none"),
      skipped: list(checked(Skipped)),
      time: optional(TimeTaken),
      identified: optional(Identified),
      ...changesSchema(),
    };
  }

  get isForGroup(): boolean {
    return this.title !== "";
  }
}
