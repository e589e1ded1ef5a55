import { inForce, isUsable, type HeldAbility } from "../../rules/abilities/ability.ts";
import { own } from "../../rules/records.ts";
import { copyOfEffect } from "../given-effect.ts";
import { identifierOf } from "./identity.ts";
import { effectsGivenBy, storedAbilities } from "./item-abilities.ts";

export function heldAbilities(item: Item.Implementation): HeldAbility[] {
  const abilities = storedAbilities(item).filter((ability) => ability !== null);
  if (abilities.length === 0) return [];
  const { usesSpent } = item.system as { usesSpent: Record<string, number> };
  const hasEffects = effectsGivenBy(item).length > 0;
  const { name, img, uuid } = item;
  const ofItem = {
    id: String(item.id),
    name,
    img: img ?? undefined,
    uuid,
    identifier: identifierOf(item),
    isSpell: item.type === "spell",
  };
  return abilities.map((ability) => ({
    key: `${item.id}.${ability.id}`,
    ability: inForce(ability),
    item: {
      ...ofItem,
      quantity: item.isPhysical() ? item.system.quantity : 1,
      givesEffects: hasEffects && isUsable(ability),
      effects: () => effectsGivenBy(item).map(copyOfEffect),
      usesSpent: own(usesSpent, ability.id) ?? 0,
    },
  }));
}
