import { changesOf, updateForChange, type EffectChange } from "../../../compat/effect-changes.ts";
import { roundsOf, updateForRounds } from "../../../compat/effect-duration.ts";
import { readModifierValue, TEST_KEY_PREFIX } from "../../../data/actor/effect-modifiers.ts";
import { actorOf } from "../../../data/bearer.ts";
import { t } from "../../../i18n.ts";
import { enqueue } from "../../../play/commands/queue.ts";
import { requireSaved } from "../../../play/commands/refusal.ts";
import { LIMITS } from "../../../rules/limits.ts";
import type { Ruleset } from "../../../rules/games/ruleset.ts";
import { readTypedNumber } from "../../../rules/text/typed-number.ts";
import { dataOf } from "../../base/clicks.ts";
import { checkField, numberField, selectField, textField, type Field, type FieldValue } from "../../base/fields.ts";
import { part } from "../../base/templates.ts";
import { writeField, type Contents } from "../../base/view-sheet.ts";
import type { Views } from "../../base/view-window.ts";
import { modifierText } from "../../words.ts";
import { effectTargets, SCORE_CHANGE_TYPES } from "./change-text.ts";
import { rulesetAround } from "./effect-list.ts";
import type { EffectSheet } from "./effect-sheet.ts";

type Effect = ActiveEffect.Implementation;

const FACTOR_RANGE = { min: 0, max: LIMITS.modifier.max, places: 2 };
const ROUNDS_RANGE = { min: 1, max: 9999 };

export function effectContents(sheet: EffectSheet): Contents<EffectSheet> {
  return {
    parts: { body: part("effect/sheet", "base/control", "base/field", "base/title") },
    clicks: {
      addChange: () =>
        revise(sheet.document, Infinity, () => ({ key: `${TEST_KEY_PREFIX}all`, type: "custom", value: "1" })),
      removeChange: (_, control) => revise(sheet.document, Number(dataOf(control, "index")), () => null),
    },
    views: () => effectViews(sheet),
    saveField: (name, value) => saveField(sheet.document, name, value),
  };
}

function effectViews({ document: effect, isEditable: editable }: EffectSheet): Views {
  const ruleset = rulesetAround(effect.parent);
  const targets = [...effectTargets(ruleset, actorOf(effect.parent))].map(([value, label]) => ({ value, label }));
  const body = {
    editable,
    img: effect.img,
    name: textField("name", t("Common.name"), effect._source.name, { optional: false }),
    kind: t("Effect.kind"),
    fields: [
      numberField("rounds", t("Effect.rounds"), roundsOf(effect), ROUNDS_RANGE, {
        optional: true,
        placeholder: t("Effect.endless"),
      }),
      checkField("disabled", t("Effect.disabled"), effect._source.disabled),
    ],
    changes: changesOf(effect).map((change, index) => [
      selectField(`change.${index}.key`, t("Effect.changes"), change.key, targets),
      ...changeFields(ruleset, change, `change.${index}`),
    ]),
  };
  return { body };
}

function saveField(effect: Effect, name: string, value: FieldValue): Promise<unknown> {
  if (name === "rounds") return setRounds(effect, value === null ? null : Number(value));
  const [prefix, index, aspect] = name.split(".");
  if (prefix !== "change") return writeField(effect, name, value);
  return revise(effect, Number(index), (change) => (change ? revised(change, aspect, `${value}`) : null));
}

async function setRounds(effect: Effect, rounds: number | null): Promise<void> {
  if (rounds !== roundsOf(effect)) requireSaved(await effect.update(updateForRounds(rounds)));
}

/** The changes are stored as one array, so edits are queued: each must start from the one before. */
function revise(
  effect: Effect,
  index: number,
  edit: (change: EffectChange | undefined) => EffectChange | null,
): Promise<unknown> {
  return enqueue(() => effect.update(updateForChange(effect, index, edit(changesOf(effect)[index]))));
}

function changeFields(ruleset: Ruleset, { key, type, value }: EffectChange, name: string): Field[] {
  const amount = (range: Parameters<typeof numberField>[3]): Field =>
    numberField(`${name}.value`, t("Effect.amount"), readTypedNumber(value), range);
  if (key.startsWith(TEST_KEY_PREFIX)) {
    const modifier = readModifierValue(value);
    const edge = typeof modifier === "string" ? modifier : "";
    const edges = [
      ...(ruleset.mechanic.hasEdges ? (["boon", "bane"] as const) : []),
      ...(ruleset.check?.aptitude ? (["aptitude"] as const) : []),
    ].map((option) => ({
      value: option,
      label: modifierText(ruleset, option),
    }));
    const how = selectField(`${name}.edge`, t("Effect.how"), edge, [
      { value: "", label: t("Effect.modifier") },
      ...edges,
    ]);
    return edge ? [how] : [how, amount(LIMITS.modifier)];
  }
  const types = key.startsWith("system.adjust.") ? ["add"] : SCORE_CHANGE_TYPES;
  const options = types.map((option) => ({ value: option, label: t(`Effect.type.${option}`) }));
  const isOurs = /^system\.(adjust|attributes)\./.test(key);
  return [
    selectField(`${name}.type`, t("Effect.how"), type, options),
    isOurs
      ? amount(type === "multiply" ? FACTOR_RANGE : LIMITS.modifier)
      : textField(`${name}.value`, t("Effect.amount"), value),
  ];
}

function revised(change: EffectChange, aspect: string | undefined, text: string): EffectChange {
  if (aspect === "type") return { ...change, type: text };
  if (aspect !== "key") return { ...change, value: aspect === "edge" ? text || "1" : text };
  if (text.startsWith(TEST_KEY_PREFIX)) {
    return { key: text, type: "custom", value: `${readModifierValue(change.value) ?? 1}` };
  }
  const keepsType = text.startsWith("system.attributes.") && SCORE_CHANGE_TYPES.includes(change.type);
  return { key: text, type: keepsType ? change.type : "add", value: `${readTypedNumber(change.value) ?? 1}` };
}
