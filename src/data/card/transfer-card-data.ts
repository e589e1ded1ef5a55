import * as v from "valibot";
import { CARRY_STATES } from "../../rules/inventory/load.ts";
import { LIMITS } from "../../rules/limits.ts";
import {
  checked,
  flag,
  group,
  list,
  number,
  text,
  type FlagField,
  type JsonField,
  type ListField,
  type NumberField,
  type TextField,
} from "../fields.ts";
import type { Holder } from "../types.ts";
import { actorOnCard } from "./card-actors.ts";

const Quantity = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const Place = v.object({ container: v.nullable(v.string()), carry: v.picklist(CARRY_STATES) });

/** One of the giver's stacks, as it was before the goods left it. Undo makes it so again. */
const Source = v.object({
  quantity: Quantity,
  place: Place,
  /** The giver's id for the stack and for each thing inside it, by the receiver's id. Earlier receipts name those ids. */
  ids: v.record(v.string(), v.pipe(v.string(), v.regex(/^[A-Za-z\d]{16}$/))),
  /** Those of the giver's ids that were a merchant's endless supplies. */
  supplies: v.optional(v.array(v.string())),
});

export const Goods = v.object({
  /** The id of the receiver's stack. */
  id: v.string(),
  name: v.string(),
  img: v.string(),
  quantity: Quantity,
  /** The id and quantity of each stack inside. */
  contents: v.array(v.string()),
  /** How many uses were spent when it arrived, those of its contents included. */
  usesSpent: v.optional(v.number()),
  /** What it and its contents were like on arrival. Only a trade notes that. */
  fingerprint: v.optional(v.string()),
  /** Whether it joined a stack that was empty. */
  refilled: v.optional(v.boolean()),
  sources: v.optional(v.array(Source)),
  /** Format 2 stored only where the giver had it, in place of `sources`. */
  place: v.optional(Place),
});
export type Goods = v.InferOutput<typeof Goods>;

type Party = foundry.data.fields.SchemaField<{ uuid: TextField; name: TextField; hidden: FlagField }>;

type TransferCardSchema = {
  from: Party;
  to: Party;
  goods: ListField<JsonField<Goods>>;
  money: NumberField;
  /** What the receiver paid for it, in a trade. */
  price: NumberField;
  /** The goods came from a compendium or an endless stock, so Undo gives them to nobody. */
  copied: FlagField;
  /** The shop's money was not counted, so Undo leaves it alone too. */
  endless: FlagField;
  undone: FlagField;
};

export class TransferCardData extends foundry.abstract.TypeDataModel<TransferCardSchema, ChatMessage.Implementation> {
  static override defineSchema(): TransferCardSchema {
    const party = (): Party => group({ uuid: text(), name: text(), hidden: flag() });
    return {
      from: party(),
      to: party(),
      goods: list(checked(Goods)),
      // An author can edit their card, and handing back less than nothing would take from the giver.
      money: number(0, LIMITS.money),
      price: number(0, LIMITS.money),
      copied: flag(),
      endless: flag(),
      undone: flag(),
    };
  }

  get receiver(): Holder | null {
    const actor = actorOnCard(this.parent, this.to.uuid);
    return actor?.isHolder() ? actor : null;
  }
}
