import { checkField, numberField, selectField, textField, type Field, type Option } from "../../apps/base/fields.ts";
import { edgeField } from "../../apps/dialogs/edge-field.ts";
import { ask } from "../../apps/dialogs/question.ts";
import { phrase, valueName } from "../../apps/words.ts";
import { chosenVisibility } from "../../compat/visibility.ts";
import type { PlayableActor } from "../../data/types.ts";
import { signed, t, term } from "../../i18n.ts";
import type { RequestOptions } from "../../play/group/request.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { LIMITS } from "../../rules/limits.ts";
import { worldRuleset } from "../../settings.ts";
import { gamesOf } from "./roster.ts";
import { among, attributeOptions, skillOptions, testOf, testOptions } from "./tested.ts";

type Entered = {
  ruleset: string;
  test: string;
  attribute: string;
  /** One of the game's usual difficulties. A number that is typed counts instead. */
  step: string;
  edge: "" | "boon" | "bane";
  save: boolean;
  difficulty: number | null;
  dc: number | null;
  required: number | null;
  limitedBy: string;
  note: string;
  secret: boolean;
};

export interface Asking {
  readonly title: string;
  readonly text: string;
  /** Whether the GM rolls, rather than the players. */
  readonly rolled: boolean;
  readonly tested: ReadonlyMap<string, string>;
}

export function askRequest(
  actors: readonly PlayableActor[],
  { title, text, rolled, tested }: Asking,
): Promise<RequestOptions | null> {
  const games = gamesOf(actors);
  const first = games[0]?.id ?? "";
  const values: Entered = {
    ruleset: first,
    test: tested.get(first) ?? "",
    attribute: "",
    step: "",
    edge: "",
    save: false,
    difficulty: null,
    dc: null,
    required: null,
    limitedBy: "",
    note: "",
    secret: rolled && chosenVisibility() !== "public",
  };
  const formOf = (entered: Entered): Form =>
    form(games.find(({ id }) => id === entered.ruleset) ?? worldRuleset(), actors, entered);
  const gameOptions = games.map((ruleset) => ({ value: ruleset.id, label: term(ruleset, "name") }));
  return ask({
    title,
    text,
    verb: t(rolled ? "Test.roll" : "Request.verb"),
    values,
    fields: (entered) => [
      ...(games.length > 1 ? [selectField("ruleset", t("Request.game"), entered.ruleset, gameOptions)] : []),
      ...formOf(entered).fields,
      ...(rolled ? [checkField("secret", t("Request.secret"), entered.secret)] : []),
      textField("note", t("Use.note"), entered.note),
    ],
    answer: (entered) => ({
      ...formOf(entered).terms,
      ruleset: entered.ruleset,
      note: entered.note,
      ...(rolled && (entered.secret ? { secret: true } : { visibility: "public" as const })),
    }),
  });
}

interface Form {
  readonly fields: Field[];
  readonly terms: RequestOptions;
}

/** What was entered for another game counts only where this one has it too. */
function form(ruleset: Ruleset, everyone: readonly PlayableActor[], entered: Entered): Form {
  const actors = everyone.filter(({ system }) => system.ruleset === ruleset.id);
  const { required } = entered;
  const hasDc = ruleset.mechanic.aim === "over";
  const choose = (name: "test" | "attribute" | "step" | "limitedBy", label: string, options: Option[]): Field =>
    selectField(name, label, among(options, entered[name]), options);
  const test = choose("test", t("Request.test"), testOptions(ruleset, actors));
  const attribute = choose("attribute", t("Test.attribute"), [
    { value: "", label: t("Request.best") },
    ...attributeOptions(ruleset),
  ]);
  const limit = choose("limitedBy", t("Test.limitedBy"), [
    { value: "", label: t("Common.none") },
    ...skillOptions(actors),
  ]);
  const tried = testOf(`${test.value}`);
  const step = choose("step", t("Test.difficultySteps"), [{ value: "", label: t("Common.none") }, ...steps(ruleset)]);
  const name = hasDc ? "dc" : "difficulty";
  const label = hasDc ? t("Request.dcLabel") : phrase(ruleset, "Test.difficulty");
  const difficulty = entered[name] ?? (step.value === "" ? null : Number(step.value));
  const edge = ruleset.mechanic.hasEdges && entered.edge;
  const saves = ruleset.check?.saves;
  return {
    fields: [
      test,
      tried.skill && attribute,
      ruleset.difficulties.length > 0 && step,
      numberField(name, label, entered[name], LIMITS.modifier, { optional: true, placeholder: `${step.value}` }),
      !hasDc &&
        numberField("required", phrase(ruleset, "Test.required"), required, LIMITS.required, { optional: true }),
      ruleset.mechanic.hasEdges && edgeField(ruleset, entered.edge),
      tried.skill && limit,
      saves && checkField("save", t("Test.save"), entered.save),
    ].filter((field) => !!field),
    terms: {
      ...tried,
      ...(tried.skill && attribute.value && { attribute: `${attribute.value}` }),
      ...(tried.skill && limit.value && { limitedBy: `${limit.value}` }),
      ...(hasDc ? { dc: difficulty } : required && { required }),
      ...(saves && { save: entered.save }),
      modifiers: [
        ...(difficulty && !hasDc ? [{ label, value: difficulty }] : []),
        ...(edge ? [{ label: t("Test.circumstance"), value: edge }] : []),
      ],
    },
  };
}

function steps(ruleset: Ruleset): Option[] {
  return ruleset.difficulties.map((value) => {
    const figure = ruleset.mechanic.aim === "over" ? `${value}` : signed(value);
    return { value: `${value}`, label: `${valueName(ruleset, "difficulty", value) ?? ""} ${figure}`.trim() };
  });
}
