import { burdenOf } from "../../data/actor/burdens.ts";
import { contentsOf } from "../../data/item/contents.ts";
import { isAlike } from "../../data/item/likeness.ts";
import type { Holder, PhysicalItem } from "../../data/types.ts";
import type { Burden } from "../../rules/inventory/load.ts";
import { LIMITS } from "../../rules/limits.ts";
import { idOf } from "../commands/refusal.ts";
import { physicalItems } from "./holders.ts";
import { placeOf, type Place } from "./places.ts";

/** All or part of a stack. Contents go only with the whole of it, or with a copy. */
export interface Parcel {
  readonly item: PhysicalItem;
  readonly quantity: number;
  readonly contents: readonly PhysicalItem[];
  /** Its own place on the receiver, in place of the delivery's. */
  readonly place?: Place | undefined;
}

/** One of the receiver's stacks, as it will be. */
export interface Stack extends Place {
  readonly id: string;
  /** The stack itself, or what it will be a copy of. */
  readonly item: PhysicalItem;
  readonly isNew: boolean;
  quantity: number;
}

/** How some parcels join what the receiver already has. */
export interface Delivery {
  readonly stacks: readonly Stack[];
  /** The stack that each item goes into, and for contents the outermost stack that they arrive in. */
  readonly routes: readonly { item: PhysicalItem; amount: number; into: string; within: string | null }[];
}

export interface Address {
  readonly place: Place;
  /** The only stack to join, or null to join none. Any like stack at the place, if absent. */
  readonly onto?: string | null;
}

export function parcelOf(item: PhysicalItem, quantity = item.system.quantity): Parcel {
  return { item, quantity, contents: quantity >= item.system.quantity ? contentsOf(item) : [] };
}

export function planDelivery(
  to: Holder,
  parcels: readonly Parcel[],
  address: Address,
  newId: () => string = foundry.utils.randomID,
): Delivery {
  const stacks = new Set<Stack>();
  const routes: Delivery["routes"][number][] = [];
  const joinable = new Map<string, Stack[]>();
  const offer = (stack: Stack): unknown =>
    joinable.set(stack.item.name, [...(joinable.get(stack.item.name) ?? []), stack]);
  for (const item of physicalItems(to)) {
    if (address.onto !== undefined && item.id !== address.onto) continue;
    offer({ ...placeOf(to, item), id: idOf(item), item, isNew: false, quantity: item.system.quantity });
  }

  for (const { item, quantity, contents, place = address.place } of parcels) {
    const fits = (stack: Stack): boolean =>
      stack.container === place.container &&
      stack.carry === place.carry &&
      stack.quantity + quantity <= LIMITS.quantity.max &&
      // One copy may list the same original several times, as the draws from a roll table do.
      (isAlike(item, stack.item) || (stack.isNew && stack.item.uuid === item.uuid && contents.length === 0));
    const stack = joinable.get(item.name)?.find(fits) ?? { ...place, id: newId(), item, isNew: true, quantity: 0 };
    if (stack.isNew && !stacks.has(stack)) offer(stack);
    stack.quantity += quantity;
    stacks.add(stack);
    routes.push({ item, amount: quantity, into: stack.id, within: null });

    const ids = new Map(contents.map((each) => [each.id, newId()]));
    for (const each of contents) {
      const { container, quantity: amount } = each.system;
      const into = ids.get(each.id) ?? newId();
      const inside = { container: ids.get(container) ?? stack.id, carry: "carried" as const };
      stacks.add({ ...inside, id: into, item: each, isNew: true, quantity: amount });
      routes.push({ item: each, amount, into, within: stack.id });
    }
  }
  return { stacks: [...stacks], routes };
}

/** The receiver's burdens once it has the delivery, less what comes out of its own stacks. */
export function burdensAfter(to: Holder, { stacks, routes }: Delivery): (burdens: Burden[]) => Burden[] {
  const taken = new Map(routes.filter(({ item }) => item.actor === to).map(({ item, amount }) => [item.id, amount]));
  const changed = new Set(stacks.map(({ id }) => id));
  return (burdens) => [
    ...burdens
      .filter(({ id }) => !changed.has(id))
      .map((burden) => ({ ...burden, quantity: burden.quantity - (taken.get(burden.id) ?? 0) })),
    ...stacks.map(({ item, id, quantity, container, carry }) => ({
      ...burdenOf(item),
      id,
      quantity,
      container,
      carry,
    })),
  ];
}

/** For copying an item. The original stays, so a container's contents come along whatever the quantity. */
export function copiedParcel(item: PhysicalItem, quantity = item.system.quantity): Parcel {
  return { item, quantity, contents: contentsOf(item) };
}

/** Each stack of a parcel, with how much of it there is and the price of one piece. */
export function stacksIn({
  item,
  quantity,
  contents,
}: Parcel): { item: PhysicalItem; amount: number; price: number }[] {
  return [item, ...contents].map((each) => {
    return { item: each, amount: each === item ? quantity : each.system.quantity, price: each.system.price };
  });
}
