import type { CardChange, Ledger } from "../../data/card/card-changes.ts";
import { isAlike } from "../../data/item/likeness.ts";
import type { PlayableActor } from "../../data/types.ts";
import { physicalItems } from "../inventory/holders.ts";
import type { Draft } from "./draft.ts";

/** Returns one of an item that was used up: to its stack, or else to one like it, or else as a new stack. */
export async function giveBack(
  draft: Draft<Ledger>,
  actor: PlayableActor,
  { id, source }: NonNullable<CardChange["used"]>,
): Promise<void> {
  const used: Item.Implementation = new Item.implementation(structuredClone(source) as Item.CreateData);
  if (!used.isPhysical()) return;
  const stacks = physicalItems(actor);
  const stack = stacks.find((item) => item.id === id) ?? stacks.find((item) => isAlike(item, used));
  if (stack) return draft.restock(stack, 1);
  const container = stacks.find((item) => item.id === used.system.container)?.id ?? null;
  const system = { ...used.system._source, quantity: 1, container, stamp: "" };
  await draft.addItem(actor, { ...source, _id: null, system } as Item.CreateData);
}
