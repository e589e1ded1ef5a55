import { term } from "../../../i18n.ts";
import { partsOf } from "../../../rules/creature/attribute-tree.ts";
import { signed } from "../../../rules/text/numerals.ts";
import { numberField, selectField, type Field } from "../../base/fields.ts";
import { explainAttribute, hasBonuses } from "../../explain.ts";
import { ratingText } from "../../words.ts";
import type { SheetContext } from "./creature-sheet.ts";

interface AttributeView extends Record<"key" | "label" | "shift" | "explain", string> {
  score: number;
  caption: string | undefined;
  field: Field | false;
  steps: boolean;
  parts: AttributeView[];
}

/** The attributes at the top, each with those that it sums. */
export function attributesView(
  context: SheetContext,
  creating = false,
): { isTree: boolean; attributes: AttributeView[] } {
  const { actor, editing } = context;
  const { creature, rolled } = actor.system;
  const { ruleset } = creature;
  const { storedScores } = actor.system.asPayer(creature);
  const lasting = actor.system.lastingScores(ruleset);
  const isAssigning = creating && rolled.length > 0;
  const totals = [...new Set(rolled)].toSorted((a, b) => b - a).map((value) => ({ value, label: `${value}` }));

  // The stored score, or each save would write an effect's bonus into it.
  const field = (key: string, label: string, stored: number): Field =>
    isAssigning
      ? selectField(`assign.${key}`, label, stored, totals)
      : numberField(`system.attributes.${key}.score`, label, stored, ruleset.scores);

  const node = (key: string): AttributeView => {
    const { score = 0, bonus = 0 } = creature.attributes[key] ?? {};
    const label = term(ruleset, `attribute.${key}`);
    const stored = storedScores[key];
    const { abbreviation } = ruleset.attributes[key] ?? {};
    const offset = creating && stored !== undefined ? (lasting[key] ?? stored) - stored : 0;
    const usual = hasBonuses(ruleset) ? `${abbreviation} ${ratingText(ruleset, bonus)}` : abbreviation;
    return {
      key,
      label,
      score,
      caption: offset ? `${signed(offset)} = ${lasting[key]}` : usual,
      shift: score === (stored ?? score) ? "" : score > (stored ?? 0) ? "up" : "down",
      explain: explainAttribute(actor, key),
      field: editing && stored !== undefined && field(key, label, stored),
      steps: creating && !isAssigning,
      parts: stored === undefined ? partsOf(ruleset, key).map(node) : [],
    };
  };
  return { isTree: ruleset.groups !== undefined, attributes: partsOf(ruleset).map(node) };
}
