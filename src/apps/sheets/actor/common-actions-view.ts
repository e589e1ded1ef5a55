import { commonActionsOf } from "../../../data/actor/actor-abilities.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { usesOf } from "../../../rules/abilities/costs.ts";
import { sentenceOf } from "../../../rules/abilities/sentence.ts";
import { abilityWords, nameOfAbility } from "../../abilities/words.ts";
import { numberField, type Field } from "../../base/fields.ts";
import { standingNotes } from "../../standing-notes.ts";

export interface ActionButton extends Record<"key" | "label" | "explain", string> {
  uses: { field: Field; max: number } | null;
}

/** One small button for each. Its sentence is in the tooltip, which keeps the tab short. */
export function actionButtons(actor: PlayableActor): ActionButton[] {
  const { creature } = actor.system;
  const { ruleset } = creature;
  const words = abilityWords(ruleset, actor);
  return commonActionsOf(actor).map((held) => {
    const { key, ability } = held;
    const label = nameOfAbility(ruleset, held);
    const path = key.startsWith("action.") ? "commonActions" : `conditions/${key.split(".")[0]}/abilities`;
    const uses = usesOf(creature, held);
    const field =
      uses &&
      numberField(`usesLeft.${key}`, t("Ability.usesLeft", { name: label }), uses.left, { min: 0, max: uses.max });
    return {
      key,
      label,
      explain: [sentenceOf(ability, words, held), ...standingNotes(ruleset, path, "default")].join("\n"),
      uses: field && { field, max: uses.max },
    };
  });
}
