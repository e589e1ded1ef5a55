import { term } from "../../i18n.ts";
import { dataOf, type Click } from "../base/clicks.ts";
import { effectRows } from "../effect/effect-list.ts";
import type { CreatureSheet, Looking } from "./creature-sheet.ts";
import { influenceText } from "./influence-text.ts";

export function effectsView({ actor, editable }: Looking): object {
  const { ruleset, conditions: held, derivedConditions } = actor.system.creature;
  const conditions = Object.entries(ruleset.conditions).map(([key, influence]) => ({
    key,
    label: term(ruleset, `condition.${key}`),
    icon: influence.icon,
    active: held.has(key),
    derived: influence.healthShare !== undefined || (derivedConditions.has(key) && !actor.statuses.has(key)),
    explain: influenceText(ruleset, { id: `condition.${key}`, influence }),
  }));
  const statusIds = new Set(CONFIG.statusEffects.map(({ _id }) => _id));
  const effects = [...actor.allApplicableEffects()].filter(({ id }) => !statusIds.has(id));
  return { editable, conditions, effects: effectRows(actor, effects) };
}

export const CONDITION_CLICKS: Record<string, Click<CreatureSheet>> = {
  async toggleCondition({ document: actor }, control) {
    if (control.ariaDisabled === "true") return;
    const key = dataOf(control, "choice");
    await actor.toggleStatusEffect(key, { active: !actor.statuses.has(key) });
  },
};
