import { abilitiesOf } from "../../../data/actor/actor-abilities.ts";
import { knownItem } from "../../../data/item/disguise.ts";
import { heldAbilities } from "../../../data/item/held-abilities.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { requireSaved } from "../../../play/base/checks.ts";
import { isUsable, type HeldAbility } from "../../../rules/abilities/ability.ts";
import { usesKey, usesOf } from "../../../rules/abilities/costs.ts";
import { sentenceOf } from "../../../rules/abilities/sentence.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { problemLines } from "../../abilities/problem-lines.ts";
import { abilityWords, nameOfAbility } from "../../abilities/words.ts";
import { numberField, type Field } from "../../base/fields.ts";
import { bySort } from "./item-clicks.ts";

export interface AbilityRow extends Record<"key" | "abilityId" | "name" | "sentence" | "problem", string> {
  itemId: string | null;
  usable: boolean;
  uses: { field: Field; max: number } | null;
}

/** The name of the input for the uses that are left, with the ability's key. */
export const USES_FIELD = /^usesLeft\.(\w+)\.(\w+)$/;

/** All that an NPC's items let it do. A character has many more, so only those show that it uses or must count. */
export function abilityRows(actor: PlayableActor): AbilityRow[] {
  const { creature } = actor.system;
  const { ruleset } = creature;
  const words = abilityWords(ruleset, actor);
  const working = new Set(abilitiesOf(actor).map(({ key }) => key));
  const isListed = ({ key, ability, item }: HeldAbility, isFirstUse: boolean): boolean => {
    if (!working.has(key)) return false;
    // A spell's row casts it already, and the inventory uses a character's gear.
    if (isFirstUse && !ability.uses && (item?.isSpell || (actor.type !== "npc" && ability.usesUpItem))) return false;
    return actor.type === "npc" || isUsable(ability) || ability.uses !== null;
  };
  return actor.items.contents.toSorted(bySort).flatMap((item) => {
    const all = heldAbilities(knownItem(item));
    const firstUse = all.find(({ ability }) => isUsable(ability));
    return all
      .filter((held) => isListed(held, held === firstUse))
      .map((held) => {
        const name = nameOfAbility(ruleset, held);
        const uses = usesOf(creature, held);
        const label = t("Ability.usesLeft", { name });
        return {
          key: held.key,
          itemId: item.id,
          abilityId: held.ability.id,
          name,
          sentence: sentenceOf(held.ability, words, held),
          problem: problemLines(held.ability, ruleset, actor).join(" "),
          usable: isUsable(held.ability),
          uses: uses && {
            max: uses.max,
            field: numberField(`usesLeft.${held.key}`, label, uses.left, { min: 0, max: uses.max }),
          },
        };
      });
  });
}

export async function setUsesLeft(actor: PlayableActor, itemId: string, id: string, left: number): Promise<void> {
  const item = actor.items.get(itemId);
  const held = (item ? heldAbilities(item) : abilitiesOf(actor)).find(({ key }) => key === `${itemId}.${id}`);
  const uses = held && usesOf(actor.system.creature, held);
  if (!uses) throw new Refusal("noItem");
  const update = { [`system.usesSpent.${item ? id : usesKey(held)}`]: uses.max - left };
  if (left !== uses.left) requireSaved(await (item ? item.update(update) : actor.update(update)));
}
