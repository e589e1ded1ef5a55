import { burdenOf } from "../../data/actor/burdens.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import { contentsOf } from "../../data/item/contents.ts";
import { canJoin } from "../../data/item/likeness.ts";
import type { Holder, PhysicalItem } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { slotOf } from "../../rules/inventory/load.ts";
import { LIMITS } from "../../rules/limits.ts";
import { Refusal, requireNumber, requireSaved } from "../commands/refusal.ts";
import type { CommandContext } from "../commands/relay.ts";
import { planDelivery } from "./delivery.ts";
import { parcelFrom } from "./hand-over.ts";
import { physicalItems, requireHeld, requireOwnHolder } from "./holders.ts";
import { finishTransfers } from "./ledger.ts";
import { changing, checkPacking, isAt, placeOf, placeOn, type Place } from "./places.ts";
import { linesOf, transfer } from "./transfer.ts";

const SORT_STEP = 100_000;

interface Target {
  actor: string;
  item: string;
}

export interface Arranging {
  /** Where it is, if absent. */
  place?: Place;
  /** Fewer than there are splits the stack. */
  quantity?: number;
  /** A stack that it must join. */
  onto?: string;
  /** A row to be sorted next to. */
  beside?: { id: string; after: boolean };
}

/** Wears, packs, sorts, splits or merges an item on its own actor. */
export async function arrange(asked: Target & Arranging, { id, sender }: CommandContext): Promise<void> {
  const actor = await ready(asked, sender);
  const parcel = parcelFrom(actor, asked.item, asked.quantity);
  const { item } = parcel;
  const isWhole = parcel.quantity === item.system.quantity;
  const onto = asked.onto === undefined ? null : requireHeld(actor.items.get(asked.onto));
  const place = onto ? placeOf(actor, onto) : placeOn(actor, asked.place ?? placeOf(actor, item));

  // A stack that stays where it is, or is only taken off, keeps its id: a macro may name it.
  const staysApart = isAt(actor, item, place) || (isWhole && item.isInUse);
  const isWorn = place.carry === "equipped";
  const address = { place: isWorn ? { ...place, carry: "carried" as const } : place };
  const joins = onto?.id ?? (staysApart || isWorn ? null : undefined);
  const delivery = planDelivery(actor, [parcel], { ...address, onto: joins }, id);
  const stack = requireSaved(delivery.stacks[0]);
  if (onto && (stack.isNew || !canJoin(item, onto))) throw new Refusal("cannotMerge");
  if (isWhole && stack.isNew) return put(actor, item, place, asked.beside);

  await transfer({ id, from: actor, to: actor, delivery, lines: linesOf(delivery) });
  if (isWorn && asked.place) await put(actor, requireHeld(actor.items.get(stack.id)), place, asked.beside);
}

export async function recount(asked: Target & { step: number }, { sender }: CommandContext): Promise<void> {
  const actor = await ready(asked, sender);
  const item = requireHeld(actor.items.get(asked.item));
  const quantity = requireNumber(
    Math.max(item.system.quantity + asked.step, 0),
    LIMITS.quantity,
    t("Item.field.quantity"),
  );
  if (quantity === item.system.quantity) return;
  checkPacking(actor, changing(item.id, { quantity }));
  requireSaved(await item.update({ system: { quantity } }));
}

export async function remove(asked: Target & { withContents: boolean }, { sender }: CommandContext): Promise<void> {
  const actor = await ready(asked, sender);
  const item = requireHeld(actor.items.get(asked.item));
  const contents = contentsOf(item);
  if (!asked.withContents) {
    const system = { ...placeOf(actor, item), ...(item.isInUse && { carry: "carried" as const }) };
    const spilled = contents.filter((each) => each.system.container === item.id);
    const updates = spilled.map(({ id }) => ({ _id: id, system }));
    if ((await actor.updateEmbeddedDocuments("Item", updates))?.length !== updates.length)
      throw new Refusal("notSaved");
  }
  const ids = [item, ...(asked.withContents ? contents : [])].map(({ id }) => id ?? "");
  requireSaved((await actor.deleteEmbeddedDocuments("Item", ids))?.[0]);
}

async function ready(target: Target, sender: User.Implementation): Promise<Holder> {
  const actor = requireOwnHolder(actorAt(target.actor), sender);
  await finishTransfers(actor);
  return actor;
}

/** Putting on a suit or a backpack takes the other one off. */
async function put(actor: Holder, item: PhysicalItem, place: Place, beside: Arranging["beside"]): Promise<void> {
  checkPacking(actor, changing(item.id, place));
  const others = physicalItems(actor).filter((other) => other !== item);
  const slot = place.carry === "equipped" ? slotOf(burdenOf(item)) : null;
  const updates = new Map<PhysicalItem, Item.UpdateData>([[item, { system: place }]]);
  for (const other of others) {
    if (slot && other.isInUse && slotOf(burdenOf(other)) === slot) updates.set(other, { system: { carry: "carried" } });
  }
  const row = others.filter((other) => isAt(actor, other, place));
  row.sort((a, b) => a.sort - b.sort || a.name.localeCompare(b.name));
  const index = row.findIndex(({ id }) => id === beside?.id);
  const order = index < 0 ? [] : row.toSpliced(index + (beside?.after ? 1 : 0), 0, item);
  for (const [position, each] of order.entries())
    updates.set(each, { ...updates.get(each), sort: (position + 1) * SORT_STEP });

  await actor.updateEmbeddedDocuments(
    "Item",
    [...updates].map(([{ id }, update]) => ({ ...update, _id: id })),
  );
  const { container, carry } = item.system;
  const isSorted = order.every((each) => each.sort === updates.get(each)?.sort);
  if (container !== place.container || carry !== place.carry || !isSorted) throw new Refusal("notSaved");
}
