import { t } from "../../i18n.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { LIMITS } from "../../rules/limits.ts";
import type { TestInput } from "../../rules/tests/test.ts";
import { signed } from "../../rules/text/numerals.ts";
import { numberField, selectField, type Field, type Option } from "../base/fields.ts";
import { modifierText, phrase } from "../words.ts";

/** The choice of a boon or a bane, in the game's words. */
function edgeField(ruleset: Ruleset, value: string): Field {
  const boon = modifierText(ruleset, "boon");
  const bane = modifierText(ruleset, "bane");
  return selectField("edge", t("Test.edgeOf", { boon, bane: bane.toLowerCase() }), value, [
    { value: "", label: t("Common.none") },
    { value: "boon", label: boon },
    { value: "bane", label: bane },
  ]);
}

export type TestValues = {
  difficulty: number | null;
  dc: number | null;
  edge: "" | "boon" | "bane";
  required: number | null;
  limitedBy: string;
};

const ZERO_IF_BLANK = { optional: true, placeholder: "0" };

/** The control for one of a mechanic's inputs. `skills` are those that may limit the test; with none, it has no limit. */
export function testField(ruleset: Ruleset, input: TestInput, values: TestValues, skills: Option[]): Field | null {
  const none = { value: "", label: t("Common.none") };
  const fields: Record<TestInput, () => Field | null> = {
    difficulty: () =>
      numberField(input, phrase(ruleset, "Test.difficulty"), values.difficulty, LIMITS.modifier, ZERO_IF_BLANK),
    dc: () => numberField(input, t("Test.dc"), values.dc, LIMITS.modifier, { optional: true }),
    required: () =>
      numberField(input, phrase(ruleset, "Test.required"), values.required, LIMITS.required, ZERO_IF_BLANK),
    edge: () => edgeField(ruleset, values.edge),
    limitedBy: () =>
      skills.length > 0 ? selectField(input, t("Test.limitedBy"), values.limitedBy, [none, ...skills]) : null,
  };
  return fields[input]();
}

/** One of a game's usual difficulties: a DC as it is, and a modifier with its sign. */
export function stepLabel({ mechanic }: Ruleset, value: number): string {
  return value === 0 || mechanic.inputs[0] === "dc" ? `${value}` : signed(value);
}
