import { signed, t, term } from "../i18n.ts";
import { numeral } from "../rules/numerals.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Modifier, ModifierValue } from "../rules/test.ts";

type Game = Pick<Ruleset, "id">;

export function rankLabel(rank: number): string {
  return rank > 0 ? t("Skills.rank", { rank: numeral(rank) }) : t("Skills.untrained");
}

/** The name of whatever gives a modifier or changes a number: `condition.wounded`, `fatigue.2`. */
export function sourceLabel(game: Game, id: string): string {
  const [path = id] = id.split("#");
  const [kind = path, level] = path.split(".");
  return /^\d+$/.test(level ?? "") ? term(game, kind, { level: level ?? "" }) : term(game, path);
}

export function modifierLabel(game: Game, { id, label }: Modifier): string {
  return label ?? sourceLabel(game, id);
}

export function modifierText(game: Game, value: ModifierValue): string {
  return typeof value === "number" ? signed(value) : term(game, `modifier.${value}`);
}

/** "1 Stamina", "2 Luck Points". */
export function amountText(game: Game, pool: string, amount: number): string {
  return term(game, `amount.${pool}.${amount === 1 ? "one" : "other"}`, { count: amount });
}

export function percent(chance: number): string {
  return chance.toLocaleString(game.i18n.lang, { style: "percent", maximumFractionDigits: 2 });
}
