import { abilitiesOf } from "../../data/actor/actor-abilities.ts";
import { t } from "../../i18n.ts";
import { givenName, inForce, otherSideOf, type Ability } from "../../rules/abilities/ability.ts";
import type { Setting } from "../../rules/abilities/choices.ts";
import type { When } from "../../rules/abilities/events.ts";
import { fieldLabel, optionsOf, type FormField } from "../../rules/abilities/form.ts";
import { gameAbilities } from "../../rules/abilities/game-abilities.ts";
import { ANY_SPELL } from "../../rules/abilities/outcomes/discount.ts";
import { canMeet, isTagInGame, TAG_GROUPS, tagGroupOf } from "../../rules/abilities/tag-groups.ts";
import type { Words } from "../../rules/abilities/words.ts";
import { readEffectWord, TEST_KEY_PREFIX } from "../../rules/creature/effect-keys.ts";
import { TEXT_LENGTH_LIMIT } from "../../rules/limits.ts";
import { checkField, numberField, selectField, textField, type Field, type Option } from "../base/fields.ts";
import { effectWords, nameOfAbility } from "./words.ts";
import { FREE_TAG_GROUPS, readFreeTag } from "../../rules/abilities/tags.ts";
import { nameOfCopy, type ItemCopy } from "../../rules/abilities/fields.ts";

interface Surroundings {
  readonly ability: Ability;
  readonly words: Words & Setting;
  readonly actor: Actor.Implementation | null | undefined;
  /** That of the item. */
  readonly name: string;
  readonly isPicking: boolean;
}

interface PickGroup {
  key: string;
  label: string;
  /** A long list starts folded. */
  folds: boolean;
  options: (Option & { chosen: boolean })[];
}

/** The model of `templates/abilities/field.hbs`: one or two controls, or a list from which several are picked. */
export interface FieldView {
  path: string;
  label: string;
  type: string;
  /** Its line already says what it is. */
  bare: boolean;
  controls: Field[];
  maxLength: number;
  picks?: { chosen: Option[]; groups: PickGroup[] | false; typed: Option[] | false };
  /** The words on the button that chooses an item. */
  chooser?: string;
  problem?: string;
}

const MOST_UNFOLDED = 12;
const SAID_BY_THEIR_LINES = ["name", "when", "whose", "targets", "action"];

export function fieldView(field: FormField, around: Surroundings): FieldView {
  const { path, control, value } = field;
  const label = fieldLabel(field, around.words);
  const { any, none } = around.ability.tags;
  const bare = SAID_BY_THEIR_LINES.includes(path) || (path === "tags.all" && any.length + none.length === 0);
  const view = { path, label, type: control.type, bare, maxLength: TEXT_LENGTH_LIMIT };
  if (control.type === "item")
    return {
      ...view,
      controls: [],
      chooser: value ? nameOfCopy(value as ItemCopy, { t }) : t("Ability.editor.choose"),
    };
  if (control.type !== "keys") return { ...view, controls: controlsOf(field, label, around) };
  const options = capitalised(optionsOf(field, around.words));
  const chosen = (value as string[]).flatMap((key) => options.filter((option) => option.value === key));
  const groups = around.isPicking && pickGroups(field, options, around);
  const typed = control.of === "tags" && freeTagBoxes(around.ability);
  return { ...view, controls: [], picks: { chosen, groups, typed } };
}

/** A box to type in for each kind of free tag that the ability's moment knows. */
function freeTagBoxes({ when }: Ability): Option[] {
  return FREE_TAG_GROUPS.filter((group) => canMeet(`${group}.`, when)).map((value) => {
    return { value, label: t(`Ability.freeTag.${value}`) };
  });
}

function controlsOf(field: FormField, label: string, around: Surroundings): Field[] {
  const { path, name, control, blank, group } = field;
  const { words } = around;
  const value = field.value as string;
  const placeholder = path === "name" ? around.name : blank ? blankLabel(name) : "";
  const typed = textField(path, label, value, { placeholder });
  switch (control.type) {
    case "flag":
      return [checkField(path, label, field.value === true)];
    case "number":
      // A price with no range has 0 here, which would read as "up to nothing".
      if (name === "upTo") return [numberField(path, label, Number(value) || null, control.range, { optional: true })];
      return [numberField(path, label, Number(value), control.range)];
    case "option":
    case "key": {
      if (name === "to") return [selectField(path, label, value, recipients(around.ability))];
      const unchosen = blank ? [{ value: "", label: placeholder }] : [];
      return [selectField(path, label, value, [...capitalised(optionsOf(field, words)), ...unchosen])];
    }
    case "modifier":
    case "effectValue": {
      const key = control.type === "modifier" ? TEST_KEY_PREFIX : (group.key as string);
      const word = readEffectWord(key, value);
      const other = { value: word ? "2" : value, label: t("Effect.byAmount") };
      return listOrTyped({ ...typed, value: word ?? value }, t("Effect.how"), effectWords(words.ruleset, key), other);
    }
    case "ability": {
      const options = cheaperOptions(around);
      const isListed = options.some((option) => option.value === value);
      const other = { value: isListed ? "" : value, label: t("Ability.editor.byName") };
      return listOrTyped({ ...typed, label: t("Ability.editor.itsName") }, label, options, other);
    }
    default:
      return [typed];
  }
}

/** A list whose entry `other` brings a box to type in. Both are for the same field. */
function listOrTyped(typed: Field, label: string, options: Option[], other: Option): Field[] {
  if (options.length === 0) return [typed];
  const list = selectField(typed.name, label, typed.value as string, [other, ...options]);
  return typed.value === other.value ? [list, typed] : [list];
}

function recipients(ability: Ability): Option[] {
  return capitalised([
    { value: "target", label: t(`Ability.who.${otherSideOf(inForce(ability))}`) },
    { value: "self", label: t("Ability.who.self") },
  ]);
}

/** What an empty field means. */
function blankLabel(name: string): string {
  return game.i18n.has(`REALMSPIRE.Ability.blank.${name}`) ? t(`Ability.blank.${name}`) : "";
}

function capitalised(options: Option[]): Option[] {
  return options.map(({ value, label }) => ({ value, label: label.replace(/^./u, (first) => first.toUpperCase()) }));
}

/** The abilities that a discount could lower the price of. */
function cheaperOptions({ ability: { when }, words: { ruleset }, actor }: Surroundings): Option[] {
  const priced = (actor?.isPlayable() ? abilitiesOf(actor) : gameAbilities(ruleset)).filter(
    ({ ability }) => ability.prices.length > 0 && (ability.when === when || ability.orAfter),
  );
  const names = new Map(priced.map((held) => [givenName(held) ?? held.key, nameOfAbility(ruleset, held)]));
  return capitalised(
    [[ANY_SPELL, t("Ability.anySpell")] as const, ...names].map(([value, label]) => ({ value, label })),
  );
}

function pickGroups(
  { control, value, group }: FormField,
  all: Option[],
  { ability, words }: Surroundings,
): PickGroup[] {
  const options = all.map((option) => ({ ...option, chosen: (value as unknown[]).includes(option.value) }));
  if (!("of" in control) || control.of !== "tags") return [{ key: "all", label: "", folds: false, options }];
  return TAG_GROUPS.flatMap((key) => {
    const own = options.filter(({ value: each }) => {
      const tag = `${each}`;
      return (
        tagGroupOf(tag) === key &&
        !readFreeTag(tag) &&
        (group.when ? canMeet(tag, group.when as When) : canMeet(tag, ability.when, ability.whose)) &&
        isTagInGame(tag, words.ruleset)
      );
    });
    const label = t(`Ability.tagGroup.${key}`);
    return own.length > 0 ? { key, label, folds: own.length > MOST_UNFOLDED, options: own } : [];
  }).toSorted((a, b) => Number(a.folds) - Number(b.folds));
}
