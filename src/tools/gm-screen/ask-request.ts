import { checkField, selectField, textField, type Field, type Option } from "../../apps/base/fields.ts";
import { ask } from "../../apps/dialogs/question.ts";
import { stepLabel, testField, type TestValues } from "../../apps/dialogs/test-fields.ts";
import { phrase, valueName } from "../../apps/words.ts";
import { chosenVisibility } from "../../compat/visibility.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import type { RequestOptions } from "../../play/group/request.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { worldRuleset } from "../../settings.ts";
import { gamesOf } from "./roster.ts";
import { NO_TASK, taskFields, taskOptions, type TaskValues } from "./task-fields.ts";
import { among, attributeOptions, skillOptions, testOf, testOptions } from "./tested.ts";

type Entered = TestValues &
  TaskValues & {
    ruleset: string;
    test: string;
    attribute: string;
    /** One of the game's usual difficulties. A number that is typed counts instead. */
    step: string;
    save: boolean;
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
    ...NO_TASK,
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
  const gameOf = (entered: Entered): Ruleset => games.find(({ id }) => id === entered.ruleset) ?? worldRuleset();
  const formOf = (entered: Entered): Form => form(gameOf(entered), playersOf(entered), entered);
  const playersOf = (entered: Entered): PlayableActor[] =>
    actors.filter(({ system }) => system.ruleset === entered.ruleset);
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
      ...(rolled ? [] : taskFields(gameOf(entered), playersOf(entered), entered)),
    ],
    answer: (entered) => ({
      ...formOf(entered).terms,
      ...(!rolled && taskOptions(gameOf(entered), playersOf(entered), entered, formOf(entered).terms)),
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
function form(ruleset: Ruleset, actors: readonly PlayableActor[], entered: Entered): Form {
  const { inputs } = ruleset.mechanic;
  const [stepped] = inputs;
  const choose = (name: "test" | "attribute" | "step", label: string, options: Option[]): Field =>
    selectField(name, label, among(options, entered[name]), options);
  const test = choose("test", t("Request.test"), testOptions(ruleset, actors));
  const attribute = choose("attribute", t("Test.attribute"), [
    { value: "", label: t("Request.best") },
    ...attributeOptions(ruleset),
  ]);
  const tried = testOf(`${test.value}`);
  const step = choose("step", t("Test.difficultySteps"), [{ value: "", label: t("Common.none") }, ...steps(ruleset)]);
  const skills = tried.skill ? skillOptions(actors) : [];
  const shown = {
    ...entered,
    limitedBy: skills.some(({ value }) => value === entered.limitedBy) ? entered.limitedBy : "",
  };
  const all = { ...shown, [stepped]: entered[stepped] ?? (step.value === "" ? null : Number(step.value)) };
  const { difficulty, dc, edge, required, limitedBy }: Partial<TestValues> = Object.fromEntries(
    inputs.map((input) => [input, all[input]]),
  );
  const saves = ruleset.check?.saves;
  return {
    fields: [
      test,
      tried.skill && attribute,
      ruleset.difficulties.length > 0 && step,
      ...inputs.map((input) => {
        const field = testField(ruleset, input, shown, skills);
        return field && input === stepped ? { ...field, placeholder: `${step.value}` } : field;
      }),
      saves && checkField("save", t("Test.save"), entered.save),
    ].filter((field) => !!field),
    terms: {
      ...tried,
      ...(tried.skill && attribute.value && { attribute: `${attribute.value}` }),
      ...(limitedBy && { limitedBy }),
      ...(dc !== undefined && { dc }),
      ...(required && { required }),
      ...(saves && { save: entered.save }),
      modifiers: [
        ...(difficulty ? [{ label: phrase(ruleset, "Test.difficulty"), value: difficulty }] : []),
        ...(edge ? [{ label: t("Test.circumstance"), value: edge }] : []),
      ],
    },
  };
}

function steps(ruleset: Ruleset): Option[] {
  return ruleset.difficulties.map((value) => {
    return {
      value: `${value}`,
      label: `${valueName(ruleset, "difficulty", value) ?? ""} ${stepLabel(ruleset, value)}`.trim(),
    };
  });
}
