import { term } from "../../i18n.ts";
import { numberField } from "../base/fields.ts";
import { explainAttribute } from "../explain.ts";
import type { Looking } from "./creature-sheet.ts";

export function attributesView({ actor, editable, editing }: Looking): object {
  const { creature } = actor.system;
  const { ruleset } = creature;
  const { storedScores } = actor.system.asPayer(creature);
  const attributes = Object.entries(creature.attributes).map(([key, { score, bonus }]) => {
    const label = term(ruleset, `attribute.${key}`);
    const stored = storedScores[key] ?? score;
    return {
      key,
      label,
      score,
      bonus,
      abbreviation: ruleset.attributes[key]?.abbreviation,
      shift: score === stored ? "" : score > stored ? "up" : "down",
      explain: explainAttribute(actor, key),
      // The stored score, or each save would write an effect's bonus into it.
      field: editing && numberField(`system.attributes.${key}.score`, label, stored, ruleset.scores),
    };
  });
  return { editable, attributes };
}
