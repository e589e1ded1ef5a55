import { PHYSICAL_TYPES } from "../../data/item/physical-schema.ts";
import { t } from "../../i18n.ts";
import { LIST_LIMIT, type Ability } from "../../rules/abilities/ability.ts";
import { eventRule, isAboutCondition } from "../../rules/abilities/events.ts";
import { formOf, kindLabel, type FormField } from "../../rules/abilities/form.ts";
import { describeProblem } from "../../rules/abilities/problems.ts";
import type { RecipeItem } from "../../rules/abilities/recipes.ts";
import type { Words } from "../../rules/abilities/words.ts";
import { listedNames } from "../../rules/creature/scopes.ts";
import { fieldView, type FieldView } from "./field-view.ts";
import { iconOf } from "./icons.ts";
import { problemsFor } from "./problem-lines.ts";
import { abilityWords } from "./words.ts";
import { FORMULA_TYPES } from "../../rules/abilities/fields.ts";
import { withItemNumbers, type ItemNumbers } from "../../rules/abilities/own-numbers.ts";

export interface FormState {
  /** The paths of fields that are in view though they are not set. */
  readonly shown: Set<string>;
  /** The path of the field whose list of choices is unfolded. */
  picking: string | null;
}

interface Owner extends RecipeItem {
  readonly name: string;
  readonly numbers?: ItemNumbers;
  readonly actor?: Actor.Implementation | null;
}

interface GroupView {
  path: string;
  label: string;
  fields: FieldView[];
  icon?: string;
  removable?: boolean;
  problem?: string;
}

/** The model of `templates/abilities/form.hbs`. */
export interface FormView {
  groups: GroupView[];
  hasRoom: boolean;
  /** What a formula may use, if there is a field for one. */
  names: string | false;
}

/** The lines of the form that hold an ability's own fields, in the order of its sentence. */
const LINES = {
  name: ["name"],
  when: ["when", "whose", "within", "targets", "mostTargets", "range"],
  action: ["action"],
  only: ["tags.all", "tags.any", "tags.none", "provided"],
  options: ["othersOnly", "usesUpItem", "optional", "orAfter", "repeats", "aimsBeyond", "carried", "secret"],
};

/** The first entries of the lists that stay out of view until another is chosen. */
const UNSET: readonly unknown[] = ["none", "own", "usual", "unlit", "enterOrStart"];

/** The fields of parts and outcomes that few abilities need. */
const FOLDED = ["upTo", "whose", "on", "dc", "contest", "tagged", "glow", "acts", "waits", "mostTargets"];

export function formView(ability: Ability, owner: Owner, state: FormState): FormView {
  const { ruleset, actor } = owner;
  const words = abilityWords(ruleset, actor);
  const problems = problemsFor(withItemNumbers(ability, owner.numbers ?? {}), ruleset, actor);
  const problemAt = (path: string): string =>
    problems.flatMap((each) => (each.path === path ? describeProblem(each, words) : [])).join(" ");
  const all = formOf(ability, ruleset);
  const fields = all.filter((field) => isInView(field, ability, state));
  const drawn = (wanted: (path: string) => boolean): FieldView[] =>
    fields
      .filter(({ path }) => wanted(path))
      .map((field) => ({
        ...fieldView(field, { ability, words, actor, name: owner.name, isPicking: state.picking === field.path }),
        problem: problemAt(field.path),
      }));
  const line = (name: keyof typeof LINES): GroupView => ({
    path: name,
    label: t(`Ability.line.${name}`),
    fields: LINES[name].flatMap((wanted) => drawn((path) => path === wanted)),
  });
  const part = (path: string, label: string): GroupView => ({
    path,
    label,
    fields: drawn((each) => each.startsWith(`${path}.`)),
    removable: true,
  });
  const terms = [
    line("name"),
    line("when"),
    ...["area", "zone"].map((name) => part(name, t(`Ability.line.${name}`))),
    line("only"),
    line("action"),
    ...ability.prices.map((_, index) => part(`prices.${index}`, t("Ability.line.prices"))),
    ...["uses", "test", "resist"].map((name) => part(name, t(`Ability.line.${name}`))),
    ...ability.ends.map((_, index) => part(`ends.${index}`, t("Ability.line.ends"))),
    line("options"),
  ];
  const outcomes = ability.outcomes.map((outcome, index) => ({
    ...part(`outcomes.${index}`, kindLabel(outcome.kind, words)),
    icon: iconOf({ outcomes: [outcome] }),
    problem: problemAt(`outcomes.${index}`),
  }));
  return {
    groups: [...terms.filter((group) => group.fields.length > 0), ...outcomes],
    hasRoom: outcomes.length < LIST_LIMIT,
    names: fields.some(({ control }) => FORMULA_TYPES.includes(control.type)) && listedNames(ruleset).join(", "),
  };
}

/** The fields that wait in the menu until they are asked for. Some mean something only for a thing that is carried. */
export function foldedFields(fields: FormField[], ability: Ability, owner: Owner, state: FormState): FormField[] {
  const isPhysical = PHYSICAL_TYPES.some((type) => type === owner.type);
  const pointless = [
    ...(isPhysical ? [] : ["usesUpItem", "carried", "secret"]),
    ...(owner.ruleset.combat?.actions ? [] : ["action"]),
  ];
  return fields.filter((field) => !isInView(field, ability, state) && !pointless.includes(field.path));
}

function isInView({ path, name, value }: FormField, { when }: Ability, { shown }: FormState): boolean {
  const isSet = Array.isArray(value) ? value.length > 0 : Boolean(value) && !UNSET.includes(value);
  if (isSet || shown.has(path)) return true;
  if (path === "tags.all") return eventRule(when).alters !== null || isAboutCondition(when) || when === "rested";
  if (FOLDED.includes(name) || path === "test.modifier") return false;
  return ![...LINES.only, ...LINES.options, ...LINES.action].includes(path);
}

/** The name of the line that a field is on. */
export function partNameOf({ outcomes }: Ability, path: string, words: Words): string {
  const [part, index] = path.split(".");
  const outcome = part === "outcomes" ? outcomes[Number(index)] : undefined;
  return outcome ? kindLabel(outcome.kind, words) : t(`Ability.line.${part === "test" ? part : "resist"}`);
}
