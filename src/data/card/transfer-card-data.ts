import {
  flag,
  group,
  json,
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
import type { Holder, PhysicalItem } from "../types.ts";
import { actorOnCard } from "./card-actors.ts";

export interface Goods {
  /** The receiver's stack. */
  id: string;
  name: string;
  img: string;
  quantity: number;
  contents: string[];
}

type Party = foundry.data.fields.SchemaField<{ uuid: TextField; name: TextField }>;

type TransferCardSchema = {
  from: Party;
  to: Party;
  goods: ListField<JsonField<Goods>>;
  money: NumberField;
  undone: FlagField;
};

export class TransferCardData extends foundry.abstract.TypeDataModel<TransferCardSchema, ChatMessage.Implementation> {
  static override defineSchema(): TransferCardSchema {
    const party = (): Party => group({ uuid: text(), name: text() });
    return { from: party(), to: party(), goods: list(json<Goods>()), money: number(0), undone: flag() };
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
      return tally(item).join() === contents.join();
    });
  }
}

export function goodsOf(stack: PhysicalItem, quantity: number): Goods {
  return { id: stack.id ?? "", name: stack.name, img: stack.img ?? "", quantity, contents: tally(stack) };
}

function tally(item: PhysicalItem): string[] {
  return contentsOf(item)
    .map(({ id, system }) => `${id} ${system.quantity}`)
    .toSorted();
}
