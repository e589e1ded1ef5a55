import { inForce, isUsable, newAbility, type HeldAbility } from "../../rules/abilities/ability.ts";
import { own } from "../../rules/records.ts";
import { copyOfEffect } from "../given-effect.ts";
import { disguisedAbility, isUnidentified, UNKNOWN_IMG } from "./disguise.ts";
import { identifierOf } from "./identity.ts";
import { effectsGivenBy, storedAbilities } from "./item-abilities.ts";
import { withItemNumbers } from "../../rules/abilities/own-numbers.ts";
import { numbersOfItem } from "./item-numbers.ts";
import { t } from "../../i18n.ts";

/** A spell that has effects and no ability is cast at no cost, and hands them out. */
const PLAIN_CASTING = newAbility({ id: "cast", targets: "one", action: "spell" });

export function heldAbilities(item: Item.Implementation): HeldAbility[] {
  const abilities = storedAbilities(item).flatMap((ability) => (ability ? disguisedAbility(item, ability) : []));
  if (abilities.length === 0 && effectsGivenBy(item).length > 0) abilities.push(PLAIN_CASTING);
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
    isUnidentified: isUnidentified(item),
  };
  return abilities.map((ability) => ({
    key: `${item.id}.${ability.id}`,
    ability: inForce(withItemNumbers(ability, numbersOfItem(item))),
    item: {
      ...ofItem,
      // What acts in secret does not say which item it comes from.
      ...(ability.secret && ability.when !== "used" && { img: UNKNOWN_IMG, uuid: undefined }),
      quantity: item.isPhysical() ? item.system.quantity : 1,
      givesEffects: hasEffects && isUsable(ability),
      effects: () =>
        effectsGivenBy(item)
          .map(copyOfEffect)
          .map((copy) => (copy.name === t("Effect.new") ? { ...copy, name } : copy)),
      usesSpent: own(usesSpent, ability.id) ?? 0,
    },
  }));
}
