import { knownItem, mayChoose } from "../../data/item/disguise.ts";
import { heldAbilities } from "../../data/item/held-abilities.ts";
import { isPlainAmmunition } from "../../data/item/supplies.ts";
import { isUsable } from "../../rules/abilities/ability.ts";
import { sentenceOf } from "../../rules/abilities/sentence.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { abilityWords } from "./words.ts";

/** What each of an item's abilities does, as plain text. */
export function sentencesOf(item: Item.Implementation, ruleset: Ruleset): string[] {
  return heldAbilities(knownItem(item)).map((held) => {
    const sentence = sentenceOf(held.ability, abilityWords(ruleset, item.actor), held);
    return held.ability.name ? `${held.ability.name}. ${sentence}` : sentence;
  });
}

/** Whether it gets a Use button. */
export function hasUse(item: Item.Implementation): boolean {
  return (
    Boolean(item.actor?.isPlayable()) &&
    !isPlainAmmunition(item) &&
    heldAbilities(item).some(({ ability }) => isUsable(ability) && mayChoose(ability))
  );
}
