import type { ItemType } from "../data/models.ts";

export const PHYSICAL_TYPES = ["weapon", "armor", "gear", "container"] as const;

export type PhysicalItem = RealmspireItem<(typeof PHYSICAL_TYPES)[number]>;

const ICONS: Readonly<Record<string, string>> = {
  weapon: "systems/realmspire/icons/broadsword.svg",
  armor: "systems/realmspire/icons/breastplate.svg",
  gear: "systems/realmspire/icons/swap-bag.svg",
  container: "systems/realmspire/icons/knapsack.svg",
  spell: "systems/realmspire/icons/magic-swirl.svg",
  perk: "systems/realmspire/icons/laurels.svg",
  ancestry: "systems/realmspire/icons/family-tree.svg",
} satisfies Record<ItemType, string>;

export class RealmspireItem<Type extends Item.SubType = Item.SubType> extends Item<Type> {
  static override getDefaultArtwork(data?: Item.CreateData): Item.GetDefaultArtworkReturn {
    const img = ICONS[data?.type ?? ""];
    return img ? { img } : super.getDefaultArtwork(data);
  }

  isType<Wanted extends ItemType>(type: Wanted): this is RealmspireItem<Wanted> {
    return (this.type as string) === type;
  }

  isPhysical(): this is PhysicalItem {
    return (PHYSICAL_TYPES as readonly string[]).includes(this.type);
  }

  /** Worn or wielded, if it is physical; anything else is always in use. Only then do its effects apply. */
  get isInUse(): boolean {
    if (!this.isPhysical()) return true;
    const { actor, id, system } = this as PhysicalItem;
    const placement = actor?.isCreature() ? actor.system.placements?.get(id ?? "") : undefined;
    return (placement ?? system).carry === "equipped";
  }
}
