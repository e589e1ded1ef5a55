import { changesOf, changeTypes } from "../../../compat/effect-changes.ts";
import { durationOf, durationUnits, roundsOf, startOf } from "../../../compat/effect-duration.ts";
import { actorOf, rulesetAround } from "../../../data/bearer.ts";
import { filledChanges } from "../../../data/given-effect.ts";
import { SECRET_FLAG } from "../../../data/item/disguise.ts";
import { givesEffectsOnUse } from "../../../data/item/item-abilities.ts";
import { t } from "../../../i18n.ts";
import { DURATION_RANGE, editDuration } from "../../../play/combat/durations.ts";
import { editEffect } from "../../../play/combat/effect-edits.ts";
import { valueUnder } from "../../../rules/abilities/edits.ts";
import { storedFormula } from "../../../rules/abilities/typed.ts";
import {
  DAMAGE_TAKEN_PREFIX,
  isBetterLower,
  takesNoValue,
  readEffectWord,
  TEST_KEY_PREFIX,
} from "../../../rules/creature/effect-keys.ts";
import type { EffectChange } from "../../../rules/creature/effects.ts";
import type { Ruleset } from "../../../rules/games/ruleset.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { readTypedNumber } from "../../../rules/text/typed-number.ts";
import { abilityWords, effectWords } from "../../abilities/words.ts";
import { dataOf, inTurn } from "../../base/clicks.ts";
import {
  checkField,
  nameField,
  numberField,
  selectField,
  textField,
  type Field,
  type FieldValue,
  type Option,
} from "../../base/fields.ts";
import { richTextView } from "../../base/rich-text.ts";
import { clicksOn, type SheetContents } from "../../base/sheet-contents.ts";
import { savePath } from "../../base/sheet.ts";
import { changeProblem, effectTargets, OUR_KEY, SCORE_CHANGE_TYPES } from "./change-text.ts";
import type { EffectSheet } from "./effect-sheet.ts";

type Effect = ActiveEffect.Implementation;

const WORLD_TIME_RANGE = { min: Number.MIN_SAFE_INTEGER, max: Number.MAX_SAFE_INTEGER };
const EXPIRY_EVENTS = ["combatStart", "roundStart", "turnStart", "turnEnd", "roundEnd", "combatEnd"];
const ICON_MODES = ["never", "whileTimed", "always"];
const NEW_CHANGE = { key: `${TEST_KEY_PREFIX}all`, type: "custom", value: "1" };
const OPTIONAL = { optional: true };

export function effectContents(sheet: EffectSheet): SheetContents {
  return {
    clicks: clicksOn(sheet.document, {
      addChange: (effect) => inTurn(effect.uuid, () => editEffect(effect, { added: NEW_CHANGE })),
      removeChange: (effect, control) => revise(effect, Number(dataOf(control, "index")), () => null),
    }),
    partView: () => effectView(sheet.document, sheet.isEditable),
    saveField: (name, value) => saveField(sheet.document, name, value),
    // The duration is the only number of an effect that has no sign of its own.
    shiftField: ({ step }) => editDuration(sheet.document, { step }),
  };
}

function saveField(effect: Effect, name: string, value: FieldValue): Promise<unknown> {
  const [, prefix, id = "", aspect] =
    /^(\w+)(?:\.(.+?))?(?:\.(key|path|type|edge|value|priority|phase))?$/.exec(name) ?? [];
  if (prefix === "change")
    return revise(effect, Number(id), (change) => revised(change, aspect, value, rulesetAround(effect.parent)));
  if (prefix === "status") return inTurn(effect.uuid, () => editEffect(effect, { status: id, isOn: value === true }));
  if (prefix === "lasts")
    return editDuration(effect, id === "units" ? { units: `${value}` } : { count: value as number | null });
  return savePath(
    effect,
    name,
    name === "showIcon" ? Number(value) : name === "duration.expiry" ? value || null : value,
  );
}

async function effectView(effect: Effect, editable: boolean): Promise<object> {
  const { disabled, transfer, tint, origin, statuses } = effect._source;
  const ruleset = rulesetAround(effect.parent);
  const actor = actorOf(effect.parent);
  const targets = effectTargets(ruleset, actor);
  return {
    name: nameField(effect),
    kind: t("Effect.kind"),
    changes: changesOf(effect).map((change, index) => ({
      fields: changeFields(ruleset, targets, change, `change.${index}`),
      problem: changeProblem(ruleset, filledChanges(effect)[index] ?? change, actor),
    })),
    isGiven: effect.parent instanceof Item && givesEffectsOnUse(effect.parent),
    inputs: [
      ...durationFields(effect),
      ...versionFields(effect),
      { kind: "color", name: "tint", label: t("Effect.tint"), value: tint },
      checkField("disabled", t("Effect.disabled"), disabled),
      ...(effect.parent instanceof Item ? [checkField("transfer", t("Effect.transfer"), transfer)] : []),
      ...secretFields(effect),
    ],
    statuses: CONFIG.statusEffects
      .filter(({ id, hud }) => hud !== false || statuses.includes(id))
      .map(({ id, name }) => checkField(`status.${id}`, game.i18n.localize(name), statuses.includes(id))),
    statusCount: statuses.length,
    origin,
    description: await richTextView(effect, { name: "description", label: t("Item.description"), editable }),
  };
}

function optionsFor(kind: "type" | "unit" | "event" | "phase", keys: readonly string[]): Option[] {
  return keys.map((value) => ({ value, label: t(`Effect.${kind}.${value}`) }));
}

function secretFields({ parent, _source }: Effect): Field[] {
  if (!game.user.isGM || !(parent instanceof Item) || !parent.isPhysical()) return [];
  return [checkField(SECRET_FLAG, t("Ability.field.secret"), foundry.utils.getProperty(_source, SECRET_FLAG) === true)];
}

function durationFields(effect: Effect): Field[] {
  const { count, units } = durationOf(effect);
  return [
    numberField("lasts.count", t("Effect.duration"), count, DURATION_RANGE, {
      ...OPTIONAL,
      placeholder: t("Effect.endless"),
    }),
    ...(count === null
      ? []
      : [selectField("lasts.units", t("Effect.units"), units, optionsFor("unit", durationUnits()))]),
  ];
}

/** What only one of Foundry 13 and 14 stores. Rounds are ours to count, so they have neither a start nor an expiry. */
function versionFields(effect: Effect): Field[] {
  const { showIcon, duration } = effect._source as {
    showIcon?: number;
    duration: { expiry?: string | null };
  };
  const { expiry } = roundsOf(effect) === null ? duration : {};
  const events = [{ value: "", label: t("Common.none") }, ...optionsFor("event", EXPIRY_EVENTS)];
  return [
    // Foundry 14 keeps the start elsewhere, and warns whoever reads `duration.startTime`.
    duration.expiry === undefined &&
      durationOf(effect).units === "seconds" &&
      numberField("duration.startTime", t("Effect.startTime"), startOf(effect), WORLD_TIME_RANGE, OPTIONAL),
    expiry !== undefined && selectField("duration.expiry", t("Effect.expiry"), expiry ?? "", events),
    showIcon !== undefined &&
      selectField(
        "showIcon",
        t("Effect.showIcon"),
        showIcon,
        ICON_MODES.map((mode, value) => ({ value, label: t(`Effect.icon.${mode}`) })),
      ),
  ].filter((field) => !!field);
}

/** One user's edits take turns, since each must start from the one before. */
function revise(effect: Effect, index: number, edit: (change: EffectChange) => EffectChange | null): Promise<void> {
  return inTurn(effect.uuid, async () => {
    const seen = changesOf(effect);
    const change = seen[index];
    if (change) await editEffect(effect, { seen, index, revised: edit(change) });
  });
}

function changeFields(ruleset: Ruleset, targets: Map<string, string>, change: EffectChange, name: string): Field[] {
  const { key, priority = null, phase } = change;
  const isNamed = targets.has(key);
  const options = [...targets, ["", t("Effect.otherKey")] as const].map(([value, label]) => ({ value, label }));
  return [
    selectField(`${name}.key`, t("Effect.changes"), isNamed ? key : "", options),
    ...(isNamed ? [] : [textField(`${name}.path`, t("Effect.key"), key, { placeholder: t("Effect.key") })]),
    ...valueFields(ruleset, change, name),
    ...(phase && !isNamed
      ? [selectField(`${name}.phase`, t("Effect.when"), phase, optionsFor("phase", ["initial", "final"]))]
      : []),
    numberField(`${name}.priority`, t("Effect.priority"), priority, LIMITS.modifier, {
      ...OPTIONAL,
      placeholder: t("Effect.priority"),
    }),
  ];
}

function valueFields(ruleset: Ruleset, { key, type, value }: EffectChange, name: string): Field[] {
  const amount = textField(`${name}.value`, t("Effect.amount"), value, { optional: !OUR_KEY.test(key) });
  if (takesNoValue(key)) return [];
  if (isReadByUs(key)) {
    const word = readEffectWord(key, value) ?? "";
    const options = [{ value: "", label: t("Effect.byAmount") }, ...effectWords(ruleset, key)];
    return [selectField(`${name}.edge`, t("Effect.how"), word, options), ...(word ? [] : [amount])];
  }
  const types = key.startsWith("system.adjust.") ? ["add"] : OUR_KEY.test(key) ? SCORE_CHANGE_TYPES : changeTypes();
  return [selectField(`${name}.type`, t("Effect.how"), type, optionsFor("type", types)), amount];
}

/** These keys are no paths in an actor, so their changes are custom ones, and may be words. */
function isReadByUs(key: string): boolean {
  return OUR_KEY.test(key) && !key.startsWith("system.");
}

function revised(
  change: EffectChange,
  aspect: string | undefined,
  entered: FieldValue,
  ruleset: Ruleset,
): EffectChange {
  const text = `${entered}`;
  if (aspect === "priority") return { ...change, priority: entered as number | null };
  if (aspect === "type" || aspect === "phase") return { ...change, [aspect]: text };
  if (aspect === "path") return { ...change, key: text };
  if (aspect === "edge") return { ...change, value: text || (change.key.startsWith(DAMAGE_TAKEN_PREFIX) ? "-1" : "1") };
  if (aspect !== "key")
    return {
      ...change,
      value: OUR_KEY.test(change.key)
        ? `${readTypedNumber(text) ?? storedFormula(text, abilityWords(ruleset), change.key.startsWith(TEST_KEY_PREFIX))}`
        : text,
    };
  // A number would make a new resistance a weakness.
  const isNewGuard = text.startsWith(DAMAGE_TAKEN_PREFIX) && !change.key.startsWith(DAMAGE_TAKEN_PREFIX);
  const fits = readEffectWord(change.key, change.value)
    ? !takesNoValue(change.key) && readEffectWord(text, change.value)
    : OUR_KEY.test(change.key) || readTypedNumber(change.value) !== null;
  const keepsType = text.startsWith("system.attributes.") && SCORE_CHANGE_TYPES.includes(change.type);
  const kept = OUR_KEY.test(text) && OUR_KEY.test(change.key) ? valueUnder(text, change) : change.value;
  return {
    key: text,
    type: isReadByUs(text) ? "custom" : keepsType ? change.type : "add",
    value: isNewGuard ? "half" : fits ? kept : isBetterLower(text) ? "-1" : "1",
  };
}
