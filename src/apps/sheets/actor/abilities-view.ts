import { abilitiesOf } from "../../../data/actor/actor-abilities.ts";
import { knownItem } from "../../../data/item/disguise.ts";
import { heldAbilities } from "../../../data/item/held-abilities.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { requireNumber } from "../../../play/base/checks.ts";
import { shiftNumber, type Shift } from "../../../play/inventory/shift-number.ts";
import { isUsable, type HeldAbility } from "../../../rules/abilities/ability.ts";
import { usesKey, usesOf } from "../../../rules/abilities/costs.ts";
import { sentenceOf } from "../../../rules/abilities/sentence.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { problemLines } from "../../abilities/problem-lines.ts";
import { abilityWords, nameOfAbility } from "../../abilities/words.ts";
import { numberField, type Field } from "../../base/fields.ts";
import { savePath } from "../../base/sheet.ts";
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
  const { bearer, path, uses } = spentUsesOf(actor, itemId, id);
  if (left !== uses.left) await savePath(bearer, path, uses.max - left);
}

export async function shiftUsesLeft(actor: PlayableActor, itemId: string, id: string, shift: Shift): Promise<void> {
  const { bearer, path, uses } = spentUsesOf(actor, itemId, id);
  const gain = requireNumber(shift.step, { min: -uses.max, max: uses.max }, shift.label);
  // More may have been spent than there are, if the limit has been lowered since.
  const excess = Math.max(Number(foundry.utils.getProperty(bearer._source, path) ?? 0) - uses.max, 0);
  await shiftNumber(bearer, { ...shift, path, step: -gain - excess, blank: 0 });
}

/** The uses that are left are stored as those that are spent: on their item, or for a game's ability on the actor. */
function spentUsesOf(
  actor: PlayableActor,
  itemId: string,
  id: string,
): { bearer: PlayableActor | Item.Implementation; path: string; uses: { left: number; max: number } } {
  const item = actor.items.get(itemId);
  const held = (item ? heldAbilities(item) : abilitiesOf(actor)).find(({ key }) => key === `${itemId}.${id}`);
  const uses = held && usesOf(actor.system.creature, held);
  if (!uses) throw new Refusal("noItem");
  return { bearer: item ?? actor, path: `system.usesSpent.${item ? id : usesKey(held)}`, uses };
}
