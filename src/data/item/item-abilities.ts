import { readAbility, type Ability } from "../../rules/abilities/ability.ts";
import { provenanceOf } from "../effect-flags.ts";

/** Read on first use and not in preparation, which every change to an actor repeats for all its items. */
const read = new WeakMap<object, Ability | null>();

/** An item's abilities in their stored order. One that cannot be read is null here, and stays as it is in storage. */
export function storedAbilities({ system }: Item.Implementation): (Ability | null)[] {
  // A module's item type has no such field.
  const { abilities = [] } = (system._source ?? {}) as { abilities?: object[] };
  return abilities.map((stored) => {
    if (!read.has(stored)) read.set(stored, readAbility(stored));
    return read.get(stored) ?? null;
  });
}

/** Whether an item's own effects are handed out when it is used, as a spell's or a potion's are, and not by holding it. */
export function givesEffectsOnUse(item: Item.Implementation): boolean {
  return item.type === "spell" || storedAbilities(item).some((each) => each?.when === "used" && each.usesUpItem);
}

/** The effects that using it hands out. */
export function effectsGivenBy(item: Item.Implementation): ActiveEffect.Implementation[] {
  return item.effects.size > 0 && givesEffectsOnUse(item)
    ? item.effects.filter((effect) => !effect.disabled && !provenanceOf(effect))
    : [];
}
