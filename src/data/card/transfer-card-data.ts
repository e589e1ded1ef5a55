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
import { contentsOf } from "../item/contents.ts";
import type { Holder } from "../types.ts";
import { actorOnCard } from "./card-actors.ts";

export const Goods = v.object({
  /** The receiver's stack. */
  id: v.string(),
  name: v.string(),
  img: v.string(),
  quantity: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
  /** The id and quantity of each stack inside. */
  contents: v.array(v.string()),
  /** Where the giver had it, and where Undo puts it back. */
  place: v.optional(v.object({ container: v.nullable(v.string()), carry: v.picklist(CARRY_STATES) })),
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
      undone: flag(),
    };
  }

  get receiver(): Holder | null {
    const actor = actorOnCard(this.parent, this.to.uuid);
    return actor?.isHolder() ? actor : null;
  }

  /** Whether the receiver still has all of it, with each container holding just what it came with. */
  get isIntact(): boolean {
    const { receiver } = this;
    if (!receiver || receiver.system.money < this.money) return false;
    return this.goods.every(({ id, quantity, contents }) => {
      const item = receiver.items.get(id);
      if (!item?.isPhysical() || item.system.quantity < quantity) return false;
      const inside = contentsOf(item).map((each) => ({ id: each.id, quantity: each.system.quantity }));
      return tally(inside).join() === contents.join();
    });
  }
}

export function tally(stacks: readonly { id: string | null; quantity: number }[]): string[] {
  return stacks.map(({ id, quantity }) => `${id} ${quantity}`).toSorted();
}
