import { chosenVisibility } from "../../compat/visibility.ts";
import type { PlayableActor } from "../../documents/actor.ts";
import { t, term } from "../../i18n.ts";
import type { RequestOptions } from "../../play/group/request.ts";
import { LIMITS } from "../../rules/limits.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { worldRuleset } from "../../settings.ts";
import { checkField, numberField, selectField, textField, type Field, type Option } from "../base/fields.ts";
import { ask } from "../dialogs/question.ts";
import { gamesOf } from "./roster.ts";
import { among, attributeOptions, skillOptions, testOf, testOptions } from "./tested.ts";

type Entered = {
  ruleset: string;
  test: string;
  attribute: string;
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
  const { difficulty, dc, required } = entered;
  const hasDc = ruleset.mechanic.aim === "over";
  const choose = (name: "test" | "attribute" | "limitedBy", label: string, options: Option[]): Field =>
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
  const optional = { optional: true, placeholder: "0" };
  return {
    fields: [
      test,
      ...(tried.skill ? [attribute] : []),
      ...(hasDc
        ? [numberField("dc", t("Request.dcLabel"), dc, LIMITS.modifier, { optional: true })]
        : [
            numberField("difficulty", t("Test.difficulty"), difficulty, LIMITS.modifier, optional),
            numberField("required", t("Test.required"), required, LIMITS.required, optional),
          ]),
      ...(tried.skill ? [limit] : []),
    ],
    terms: {
      ...tried,
      ...(tried.skill && attribute.value && { attribute: `${attribute.value}` }),
      ...(tried.skill && limit.value && { limitedBy: `${limit.value}` }),
      ...(hasDc ? { dc } : required && { required }),
      modifiers: difficulty && !hasDc ? [{ label: t("Test.difficulty"), value: difficulty }] : [],
    },
  };
}
