import type { PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { planTest } from "../../../play/cards/questions.ts";
import { addSkill, checkSkill, removeSkill } from "../../../play/character/skills.ts";
import { requirePlayable } from "../../../play/base/checks.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { own } from "../../../rules/records.ts";
import { edgeOf, failsAutomatically } from "../../../rules/tests/test.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { checkField, numberField, selectField, textField, type Field } from "../../base/fields.ts";
import type { Values } from "../../dialogs/prompt.ts";
import { ask, confirmDeletion } from "../../dialogs/question.ts";
import { explainTest } from "../../explain.ts";
import { rankText, ratingText, valueName } from "../../words.ts";
import type { CreatureSheet, SheetContext } from "./creature-sheet.ts";

export interface TargetView {
  targetNumber: string;
  /** Whether something makes the test easier or harder than its base. */
  shift: "" | "up" | "down";
  explain: string;
}

export interface SkillRow extends TargetView {
  key: string;
  label: string;
  trained: boolean;
  rank: string;
  custom: boolean;
  /** Its ranks have names, which take more room than numerals. */
  named: boolean;
  field: Field | null;
}

/** The target number that a skill or an attribute would be rolled against now, or the bonus that it would add. */
export function targetView(actor: PlayableActor, skill: string): TargetView {
  const { ruleset } = actor.system.creature;
  const { setup } = planTest(actor, { skill });
  const explain = explainTest(ruleset, setup);
  if (failsAutomatically(setup)) return { targetNumber: "–", shift: "down", explain };
  const targetNumber = ruleset.mechanic.rating(setup);
  const lean =
    targetNumber - setup.score - setup.training || { boon: 1, bane: -1, none: 0 }[edgeOf(setup.modifiers) ?? "none"];
  return {
    targetNumber: ratingText(ruleset, targetNumber),
    shift: lean === 0 ? "" : lean > 0 ? "up" : "down",
    explain,
  };
}

export function skillRows({ actor, editing }: SheetContext): SkillRow[] {
  const { system } = actor;
  const { ruleset } = system.creature;
  const ranks = ruleset.training.map((_, value) => ({
    value,
    label: rankText(ruleset, value) || "–",
  }));
  return Object.entries(system.skills)
    .map(([key, { rank, note, fixed }]) => {
      const label = system.skillLabel(key);
      const target = targetView(actor, key);
      const path = `system.skills.${key}`;
      const field =
        fixed === undefined
          ? selectField(`${path}.rank`, t("Skills.rankOf", { label }), rank, ranks)
          : numberField(`${path}.fixed`, t("Skills.fixedOf", { label }), fixed, LIMITS.modifier, { optional: true });
      return {
        ...target,
        key,
        label,
        explain: note ? `${target.explain}\n${note}` : target.explain,
        trained: rank > 0 || fixed !== undefined,
        rank: fixed === undefined ? rankText(ruleset, rank) : "",
        named: valueName(ruleset, "rank", 1) !== undefined,
        custom: !own(ruleset.skills, key),
        field: editing ? field : null,
      };
    })
    .toSorted((a, b) => a.label.localeCompare(b.label));
}

export function skillNoteFields({ actor: { system } }: SheetContext): Field[] {
  const { ruleset } = system.creature;
  return Object.keys(ruleset.skills)
    .filter((key) => ruleset.skills[key]?.noted)
    .map((key) => textField(`system.skills.${key}.note`, term(ruleset, `note.${key}`), system.skills[key]?.note ?? ""));
}

export const SKILL_CLICKS: Record<string, Click<CreatureSheet>> = {
  async addSkill(sheet) {
    const actor = requirePlayable(sheet.document);
    const { ruleset } = actor.system.creature;
    const keys = Object.keys(ruleset.attributes);
    const skill = await ask({
      title: t("Skills.add"),
      text: t("Skills.addHint"),
      verb: t("Skills.add"),
      values: { name: "" } as Values,
      fields: (values) => [
        textField("name", t("Skills.name"), `${values.name}`),
        ...keys.map((key) => checkField(key, term(ruleset, `attribute.${key}`), values[key] === true)),
      ],
      answer(values) {
        const attributes = keys.filter((key) => values[key]);
        return { name: checkSkill(actor, `${values.name}`, attributes), attributes };
      },
    });
    if (skill) await addSkill(actor, skill.name, skill.attributes);
  },

  async removeSkill({ creature: actor }, control) {
    const key = dataOf(control, "skill");
    if (await confirmDeletion(actor.system.skillLabel(key))) await removeSkill(actor, key);
  },
};
