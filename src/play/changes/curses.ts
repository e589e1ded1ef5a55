import { physicalItems } from "../../data/actor/at-hand.ts";
import { burdenOf } from "../../data/actor/burdens.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import { isCursed } from "../../data/item/disguise.ts";
import type { PhysicalItem, PlayableActor } from "../../data/types.ts";
import { escapesCurse, type CursedStack } from "../../rules/inventory/curse.ts";
import { weigh } from "../../rules/inventory/load.ts";
import { Refusal } from "../../rules/refusal.ts";
import { idOf } from "../base/checks.ts";
import type { Write } from "./writes.ts";

/** Whether a curse holds an item to its bearer. A chest or a merchant parts with one freely. */
export function isBound(item: unknown): item is PhysicalItem {
  return isCursed(item) && (item as Item.Implementation).actor?.isCreature() === true;
}

/** Why a player may not make these writes, if they would take a cursed item off its bearer or away from it. */
export function objectionOfCurse(writes: readonly Write[]): Refusal | null {
  const ofItems = writes.filter(({ type }) => type === "Item");
  for (const uuid of new Set(ofItems.map(({ parent }) => parent))) {
    const bearer = uuid ? actorAt(uuid) : null;
    if (!bearer?.isPlayable() || !bearer.items.some(isBound)) continue;
    const before = physicalItems(bearer);
    const own = ofItems.filter(({ parent }) => parent === uuid);
    const after = itemsAfter(bearer, own);
    const freed = before
      .filter(isBound)
      .find((item) => escapesCurse(stacksLike(item, bearer, before), stacksLike(item, bearer, after)));
    if (freed) return new Refusal("cursed", { item: freed.name });
  }
  return null;
}

/** An actor's items as these writes would leave them. Those that change are unsaved copies. */
function itemsAfter(bearer: PlayableActor, writes: readonly Write[]): PhysicalItem[] {
  const items = new Map<string | null, Item.Implementation>(bearer.items.map((item) => [item.id, item]));
  for (const { action, id, data } of writes) {
    const source = foundry.utils.mergeObject(items.get(id)?.toObject() ?? {}, { ...data, _id: id });
    if (action === "delete") items.delete(id);
    else items.set(id, new Item.implementation(source as Item.CreateData, { parent: bearer }));
  }
  return [...items.values()].filter((item) => item.isPhysical());
}

/**
 * How the pieces of a cursed item are really carried, which also depends on the containers around them. A stack that is
 * split or merged stays with its bearer under other ids, so its pieces are known by their true name.
 */
function stacksLike({ _source }: PhysicalItem, bearer: PlayableActor, items: readonly PhysicalItem[]): CursedStack[] {
  const { placements } = weigh(bearer.system.creature.ruleset.load, items.map(burdenOf));
  return items.flatMap((item) => {
    const placement = isCursed(item) && item._source.name === _source.name && placements.get(idOf(item));
    return placement ? { quantity: item.system.quantity, carry: placement.carry } : [];
  });
}
