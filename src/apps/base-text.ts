import { t, term } from "../i18n.ts";
import type { Ruleset } from "../rules/games/ruleset.ts";
import type { TestSetup } from "../rules/tests/test.ts";
import { rankLabel, ratingText, valueName } from "./words.ts";

/** "Strength 12 + Rank II 4". */
export function baseText(ruleset: Ruleset, { attribute, score, rank, training, fixed }: TestSetup): string {
  if (fixed) return t("Explain.fixedSkill", { value: ratingText(ruleset, score + training) });
  const scored = `${term(ruleset, `attribute.${attribute}`)} ${ratingText(ruleset, score)}`;
  const trained = valueName(ruleset, "rank", rank) ?? rankLabel(rank);
  return training === 0 ? scored : `${scored} ${training < 0 ? "−" : "+"} ${Math.abs(training)} (${trained})`;
}
