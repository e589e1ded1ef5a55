import { effectOfStatus, effectsGiving, switchedConditions } from "../../../data/actor/vitals.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { hasValue, mostOf } from "../../../rules/creature/creature.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { numberField, type Field } from "../../base/fields.ts";
import { sourceLabel } from "../../words.ts";
import { effectRows, type EffectRow } from "../effect/effect-list.ts";
import { conditionNoteFields } from "./condition-notes.ts";
import type { CreatureSheet, SheetContext } from "./creature-sheet.ts";
import { influenceText } from "./influence-text.ts";

type ConditionView = Record<"key" | "id" | "label" | "explain", string> & Record<"active" | "derived", boolean>;

/** The name of the input for a condition's value, with the condition's key. */
export const VALUE_FIELD = /^conditionValue\.(\w+)$/;

export function effectsView({ actor }: SheetContext): {
  conditions: ConditionView[];
  notes: Field[];
  effects: EffectRow[];
} {
  const { ruleset, conditions: held } = actor.system.creature;
  const switched = switchedConditions(actor);
  const statusIds = new Set(CONFIG.statusEffects.map(({ _id }) => _id));
  const effects = [...actor.allApplicableEffects()].filter((effect) => !statusIds.has(effect.id));
  const conditions = Object.entries(ruleset.conditions).map(([key, influence]) => {
    const sources = otherSources(actor, effects, key).join(", ");
    const rule = influenceText(ruleset, { id: `condition.${key}`, influence });
    return {
      key,
      id: `condition.${key}`,
      label: term(ruleset, `condition.${key}`),
      icon: influence.icon,
      active: held.has(key),
      derived:
        influence.healthShare !== undefined ||
        (held.has(key) && !switched.includes(key) && effectsGiving(actor, key).length === 0),
      explain: sources ? `${rule}\n${t("Effect.heldBy", { sources })}` : rule,
    };
  });
  return {
    conditions,
    notes: [...valueFields(actor), ...conditionNoteFields(actor)],
    effects: effectRows(actor, effects),
  };
}

function valueFields({ system: { creature } }: PlayableActor): Field[] {
  const { ruleset, conditions } = creature;
  return [...conditions]
    .filter((key) => hasValue(ruleset, key))
    .map((key) =>
      numberField(`conditionValue.${key}`, term(ruleset, `condition.${key}`), creature.conditionValue(key), {
        min: 0,
        max: mostOf(ruleset, key),
      }),
    );
}

/** What keeps a condition going, besides its switch. */
function otherSources({ system }: PlayableActor, effects: ActiveEffect.Implementation[], key: string): string[] {
  const { ruleset, sources } = system.creature;
  return [
    ...sources.filter(({ influence }) => influence.implies?.includes(key)).map(({ id }) => sourceLabel(ruleset, id)),
    ...effects.filter(({ active, statuses }) => active && statuses.has(key)).map(({ name }) => name),
  ];
}

export const CONDITION_CLICKS: Record<string, Click<CreatureSheet>> = {
  async toggleCondition({ document: actor }, control) {
    if (control.ariaDisabled === "true") return;
    const key = dataOf(control, "choice");
    await actor.toggleStatusEffect(key, {
      active: !effectOfStatus(actor, key) && effectsGiving(actor, key).length === 0,
    });
  },
};
