import { hasTerm, t, term } from "../i18n.ts";
import { hasValue, type Creature } from "../rules/creature/creature.ts";
import { GAMES } from "../rules/games/index.ts";
import type { AttackerInfluence, Ruleset } from "../rules/games/ruleset.ts";
import type { Modifier, ModifierValue } from "../rules/tests/test.ts";
import { numeral, signed } from "../rules/text/numerals.ts";
import { withSign } from "../rules/abilities/words.ts";
import { plus } from "../rules/text/dice.ts";

type Game = Pick<Ruleset, "id">;

export { phrase } from "../i18n.ts";

/** A game's name for a rank, a level or a difficulty, if it has one. */
export function valueName(game: Game, kind: "rank" | "level" | "difficulty", value: number): string | undefined {
  return hasTerm(game, `${kind}.${value}`) ? term(game, `${kind}.${value}`) : undefined;
}

/** A target number as it is, and a bonus to the dice with its sign. */
export function ratingText({ mechanic }: Ruleset, rating: number): string {
  return mechanic.ratingText(rating);
}

/** The name of a key that an item stores. One that this game lacks goes by the name that another game has for it. */
export function storedKeyName(game: Game, path: string): string {
  const owner = [game, ...Object.values(GAMES)].find((each) => hasTerm(each, path));
  return owner ? term(owner, path) : (path.split(".").at(-1) ?? path);
}

/** A skill's rank by its name where the game has one, and else as a numeral. Blank for none. */
export function rankText(game: Game, rank: number): string {
  return valueName(game, "rank", rank) ?? numeral(rank);
}

export function rankLabel(rank: number): string {
  return rank > 0 ? t("Skills.rank", { rank: numeral(rank) }) : t("Skills.untrained");
}

/** The name of whatever gives a modifier or changes a number: `condition.wounded`, `fatigue.2`. */
export function sourceLabel(game: Game, id: string): string {
  const [path = id] = id.split("#");
  const [kind = path, level] = path.split(".");
  return /^\d+$/.test(level ?? "") ? term(game, kind, { level: level ?? "" }) : term(game, path);
}

/** The same for one that bears on a creature, with the value of a condition that has one: "Bleeding 3". */
export function stateLabel(creature: Creature, id: string): string {
  const key = id.replace("condition.", "");
  const label = sourceLabel(creature.ruleset, id);
  return hasValue(creature.ruleset, key) ? `${label} ${creature.conditionValue(key)}` : label;
}

export function modifierLabel(game: Game, { id, label }: Modifier): string {
  return label ?? sourceLabel(game, id);
}

export function modifierText(game: Game, value: ModifierValue): string {
  return typeof value === "number" ? signed(value) : term(game, `modifier.${value}`);
}

/** "Melee Strikes against it: Boon". */
export function attackerText(game: Game, { value, only }: AttackerInfluence): string {
  return `${t(`Effect.strikes.${only ?? "all"}`)}: ${modifierText(game, value)}`;
}

/** The same for a modifier that may have dice still to be thrown: "+1d4". */
export function modifierAmount(game: Game, { value, dice }: Modifier): string {
  return dice ? withSign(plus(dice, Number(value)).replace(/^0 /, "")) : modifierText(game, value);
}

/** "1 Stamina", "2 Luck Points". */
export function amountText(game: Game, pool: string, amount: number): string {
  return term(game, `amount.${pool}.${amount === 1 ? "one" : "other"}`, { count: amount });
}

export function percent(chance: number): string {
  return chance.toLocaleString(game.i18n.lang, { style: "percent", maximumFractionDigits: 2 });
}

export function stackText(name: string, quantity: number): string {
  return quantity === 1 ? name : `${name} ×${quantity}`;
}
