import { References } from "../../rules/text/references.ts";
import { namedOf } from "../item/identity.ts";
import { isAlike } from "../item/likeness.ts";
import { unsavedItem } from "../item/unsaved.ts";
import type { Holder, ItemOf, PhysicalItem, PlayableActor } from "../types.ts";
import { isAtHand } from "./actor-abilities.ts";
import { tagKey } from "../../rules/text/tags.ts";
import { storedTags } from "../tags.ts";

export type Weapon = ItemOf<"weapon">;

/** Wielded ones first. */
export function weaponsOf(actor: PlayableActor): Weapon[] {
  return actor.items.contents
    .flatMap((item) => (item.isType("weapon") && isAtHand(actor, item) ? [item as Weapon] : []))
    .toSorted((a, b) => Number(b.isInUse) - Number(a.isInUse) || a.sort - b.sort || a.name.localeCompare(b.name));
}

export function hasSpelltome(actor: PlayableActor): boolean {
  return actor.items.some((item) => item.isType("gear") && item.system.spelltome && isAtHand(actor, item));
}

/** The best of those in use. */
export function shieldOf(actor: PlayableActor): ItemOf<"armor"> | null {
  const shields = actor.items.contents.flatMap((item) =>
    item.isType("armor") && item.system.kind === "shield" && item.isInUse && isAtHand(actor, item)
      ? [item as ItemOf<"armor">]
      : [],
  );
  return shields.toSorted((a, b) => b.system.protection.rating - a.system.protection.rating)[0] ?? null;
}

/** The stacks of something that gets used up, by its name or its identifier. */
export function suppliesOf(actor: PlayableActor, wanted: string): PhysicalItem[] {
  return stacksCalled(actor, wanted).filter((item) => isAtHand(actor, item));
}

/** The stacks with a name or an identifier, whether they are at hand or not. */
export function stacksCalled(actor: PlayableActor, wanted: string): PhysicalItem[] {
  const carried = new References(
    actor.items.contents.filter((item) => item.isPhysical()),
    namedOf,
  );
  return carried.similar(wanted);
}

export function physicalItems(actor: Holder): PhysicalItem[] {
  return actor.items.contents.filter((item) => item.isPhysical()) as PhysicalItem[];
}

/** The stack that an item with this stored data joins, when play gives it or an Undo gives it back. */
export function stackLike(actor: Holder, source: object): PhysicalItem | undefined {
  const like = unsavedItem(source);
  return physicalItems(actor).find((item) => like.isPhysical() && isAlike(item, like));
}

/** The items and perks at hand that have a name, an identifier or a tag. Those in use come first. */
export function itemsCalled(actor: PlayableActor, wanted: string): Item.Implementation[] {
  const items = actor.items.contents.filter((item) => isAtHand(actor, item));
  const tagged = items.filter((item) => storedTags(item).some((tag) => tagKey(tag) === tagKey(wanted)));
  const found = new Set([...new References(items, namedOf).similar(wanted), ...tagged]);
  return [...found].toSorted((a, b) => Number(b.isInUse) - Number(a.isInUse));
}
