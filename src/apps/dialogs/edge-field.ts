import { t } from "../../i18n.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { selectField, type Field } from "../base/fields.ts";
import { modifierText } from "../words.ts";

/** The choice of a boon or a bane, in the game's words. */
export function edgeField(ruleset: Ruleset, value: string): Field {
  const boon = modifierText(ruleset, "boon");
  const bane = modifierText(ruleset, "bane");
  return selectField("edge", t("Test.edgeOf", { boon, bane: bane.toLowerCase() }), value, [
    { value: "", label: t("Common.none") },
    { value: "boon", label: boon },
    { value: "bane", label: bane },
  ]);
}
