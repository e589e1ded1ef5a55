import { actorAt } from "../../data/card/card-actors.ts";
import { contentsOf } from "../../data/item/contents.ts";
import type { PhysicalItem } from "../../data/types.ts";
import { COPY_LIMIT } from "../../rules/inventory/packing.ts";
import { Refusal, requireWritable } from "../commands/refusal.ts";
import type { CommandContext } from "../commands/relay.ts";
import { planDelivery, type Parcel } from "./delivery.ts";
import { isItem, requireOwnHolder } from "./holders.ts";
import { finishTransfers, stampOf, stampOn, writeFlags } from "./ledger.ts";
import { placeOn, type Place } from "./places.ts";
import { checkPurse, copyData, transfer } from "./transfer.ts";

export interface Acquiring {
  to: string;
  items: string[];
  /** Of each; as many as the original says, if absent. */
  quantity?: number;
  pay: boolean;
  place: Place;
}

function copyOf(item: PhysicalItem, quantity = item.system.quantity): Parcel {
  return { item, quantity, contents: contentsOf(item) };
}

/** Copies items onto an actor. A purchase is a transfer whose money goes nowhere. */
export async function copyTo(asked: Acquiring, { id, sender }: CommandContext): Promise<void> {
  const to = requireOwnHolder(actorAt(asked.to), sender);
  const items = await Promise.all(asked.items.map((uuid) => original(uuid, sender)));
  const parcels = items.filter((item) => item.isPhysical()).map((item) => copyOf(item, asked.quantity));
  const features = items.filter((item) => !item.isPhysical());
  const count = parcels.reduce((sum, { contents }) => sum + contents.length, items.length);
  if (count > COPY_LIMIT) throw new Refusal("tooManyItems", { count, max: COPY_LIMIT });
  if (features[0] && to.isLoot()) throw new Refusal("notLoot", { name: features[0].name });

  if (parcels.length > 0) {
    await finishTransfers(to);
    const place = placeOn(to, { ...asked.place, carry: asked.place.carry === "left" ? "left" : "carried" });
    const delivery = planDelivery(to, parcels, { place }, id);
    const lines = delivery.routes.map(({ item, amount, into }) => ({
      out: null,
      into,
      amount: asked.pay ? item.system.price * amount : 0,
    }));
    const moved = await transfer({ id, from: to, to, delivery, lines });
    if (moved.length < lines.length) throw new Refusal("partlyMoved");
  }
  if (features.length > 0) {
    const data = features.map(copyData);
    if (!(await to.createEmbeddedDocuments("Item", data))?.length) throw new Refusal("notSaved");
  }
}

export async function payOut(asked: { actor: string; amount: number }, { id, sender }: CommandContext): Promise<void> {
  const actor = requireOwnHolder(actorAt(asked.actor), sender);
  await finishTransfers(actor);
  const stamp = stampOf({ id, from: actor.uuid });
  if (stampOn(actor, null) === stamp) throw new Refusal("alreadyDone");
  checkPurse(actor, asked.amount);
  await writeFlags(actor, { stamp }, actor.system.money - asked.amount);
  if (stampOn(actor, null) !== stamp) throw new Refusal("notSaved");
}

async function original(uuid: string, sender: User.Implementation): Promise<Item.Implementation> {
  const item: unknown = await foundry.utils.fromUuid(uuid);
  if (!isItem(item) || !item.testUserPermission(sender, "LIMITED")) throw new Refusal("noItem");
  requireWritable(item);
  if (item.isPhysical() && item.actor && !item.pack) throw new Refusal("heldAlready", { name: item.name });
  return item;
}
