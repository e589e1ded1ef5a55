import { nameFromKey } from "./rules/house-rules/additions.ts";
import { houseOf } from "./rules/house-rules/overlay.ts";
import type { Ruleset } from "./rules/games/ruleset.ts";
import { rulesetOf } from "./settings.ts";

export { signed } from "./rules/text/numerals.ts";

export type Blanks = Readonly<Record<string, string | number>>;

/** Our text for a key under `REALMSPIRE`, as plain text. */
export function t(key: string, blanks: Blanks = {}): string {
  return game.i18n.format(`REALMSPIRE.${key}`, blanks as Record<string, string>);
}

/** A game's own word for something, such as `attribute.strength` or `condition.wounded`. */
export function term({ id }: Pick<Ruleset, "id">, path: string, blanks?: Blanks): string {
  return houseName(id, path) ?? nameFromKey(path) ?? t(`Games.${id}.${path}`, blanks);
}

export function hasTerm({ id }: Pick<Ruleset, "id">, path: string): boolean {
  return houseName(id, path) !== undefined || game.i18n.has(`REALMSPIRE.Games.${id}.${path}`);
}

/** A sum of a game's money, such as `1 Galleon`. Money that the GM renamed has only that one name. */
export function moneyText(ruleset: Pick<Ruleset, "id">, amount: number): string {
  const isOne = amount === 1 && houseName(ruleset.id, "money") === undefined && hasTerm(ruleset, "oneMoney");
  return `${amount} ${term(ruleset, isOne ? "oneMoney" : "money")}`;
}

function houseName(id: string, path: string): string | undefined {
  const ruleset = rulesetOf(id);
  return ruleset && houseOf(ruleset)?.names.get(path);
}

/** Text that depends on a count: the key has `one` and `other` below it. */
export function counted(key: string, count: number, blanks?: Blanks): string {
  return t(`${key}.${count === 1 ? "one" : "other"}`, { count, ...blanks });
}

/** A phrase that a mechanic may word its own way: "degrees" for "Successes". */
export function phrase({ mechanic }: Ruleset, key: string, blanks?: Blanks): string {
  const particular = `Mechanics.${mechanic.id}.${key}`;
  return t(game.i18n.has(`REALMSPIRE.${particular}`) ? particular : key, blanks);
}
