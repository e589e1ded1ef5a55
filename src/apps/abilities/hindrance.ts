import { abilitiesOf, isAtHand } from "../../data/actor/actor-abilities.ts";
import { heldAbilities } from "../../data/item/held-abilities.ts";
import { t } from "../../i18n.ts";
import { asking } from "../../play/changes/foundry-world.ts";
import type { HeldAbility } from "../../rules/abilities/ability.ts";
import { labelOf } from "../../rules/abilities/choices.ts";
import { costsOf, paymentsFor, pointsRange, usesOf } from "../../rules/abilities/costs.ts";
import { tagGroupOf } from "../../rules/abilities/tag-groups.ts";
import { matches, readFreeTag, tagsOf } from "../../rules/abilities/tags.ts";
import { situationFor } from "../../rules/cards/situations.ts";
import { abilityWords } from "./words.ts";

/** Why the actor who has an item is not offered one of its abilities now, whatever the action. It is blank otherwise. */
export function hindranceTo(item: Item.Implementation, id: string): string {
  const { actor } = item;
  const held = heldAbilities(item).find(({ ability }) => ability.id === id);
  if (!held || !actor?.isPlayable()) return "";
  const isWorking = abilitiesOf(actor).some(({ key }) => key === held.key);
  const reason = isWorking
    ? lackOf(actor, held)
    : t(`Ability.idle.${isAtHand(actor, item) ? "notInUse" : "notAtHand"}`);
  return reason && t("Ability.idle.sentence", { name: actor.name, reason });
}

const lackOf = asking((world, user, held: HeldAbility): string => {
  const { creature, ruleset } = user;
  const { ability } = held;
  if (usesOf(creature, held)?.left === 0) return t("Ability.idle.noUses");
  if (!paymentsFor(user, held, costsOf(ruleset, ability, pointsRange(ability).min), []))
    return t("Ability.idle.cannotPay");
  const tags = tagsOf(creature, situationFor(world, user, ability.when));
  const isOwn = (tag: string): boolean =>
    ["self", "gear"].includes(tagGroupOf(tag)) || readFreeTag(tag)?.group === "selfIs";
  const has = (tag: string): boolean => matches({ all: [tag], any: [], none: [] }, tags, false);
  const { all, any, none } = ability.tags;
  const lacking =
    all.find((tag) => isOwn(tag) && !has(tag)) ?? (any.every((tag) => isOwn(tag) && !has(tag)) ? any[0] : undefined);
  const tag = lacking ?? none.find((each) => isOwn(each) && has(each));
  return tag
    ? t(`Ability.idle.${lacking ? "needs" : "barred"}`, { tag: labelOf("tags", tag, abilityWords(ruleset)) })
    : "";
});
