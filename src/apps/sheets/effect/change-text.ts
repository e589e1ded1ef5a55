import { t } from "../../../i18n.ts";
import { choicesOf, labelOf } from "../../../rules/abilities/choices.ts";
import { describeProblem, formulaFaults } from "../../../rules/abilities/problems.ts";
import { withSign } from "../../../rules/abilities/words.ts";
import { readEffectWord, readGuardWord, takesNoValue, TEST_KEY_PREFIX } from "../../../rules/creature/effect-keys.ts";
import { readModifierValue } from "../../../rules/creature/effect-modifiers.ts";
import { effectNumber, type EffectChange } from "../../../rules/creature/effects.ts";
import type { Ruleset } from "../../../rules/games/ruleset.ts";
import { signed } from "../../../rules/text/numerals.ts";
import { readTypedNumber } from "../../../rules/text/typed-number.ts";
import { abilityWords } from "../../abilities/words.ts";
import { modifierText } from "../../words.ts";
import { hasDice } from "../../../rules/text/amount.ts";

export const SCORE_CHANGE_TYPES = ["add", "multiply", "upgrade", "downgrade", "override"];

/** The keys whose values we read, and so may be formulas. */
export const OUR_KEY =
  /^(realmspire\.(test\.|damageTaken\.|immunity\.|forbid\.|free\.|half\.|double\.|attackers$)|system\.(adjust|attributes)\.)/;

type Bearer = Actor.Implementation | null;

/** Every key that an effect may target, with its name. */
export function effectTargets(ruleset: Ruleset, actor: Bearer): Map<string, string> {
  const words = abilityWords(ruleset, actor);
  return new Map(choicesOf("effects", words).map((key) => [key, labelOf("effects", key, words)]));
}

/** What a change does to its target: "+2", "+3 (PER)", "at least 14", "boon". */
export function describeChange(ruleset: Ruleset, change: EffectChange, actor: Bearer): string {
  const { key, type, value } = change;
  if (takesNoValue(key)) return "";
  const word = readEffectWord(key, value);
  if (word) return readGuardWord(word) ? t(`Effect.guard.${word}`) : modifierText(ruleset, word as "boon");
  if (changeProblem(ruleset, change, actor)) return t("Effect.ignored", { value });
  const isOurs = OUR_KEY.test(key);
  if (type !== "add" && !(isOurs && key.startsWith("realmspire.")))
    return SCORE_CHANGE_TYPES.includes(type) ? `${t(`Effect.type.${type}`)} ${value}` : value;
  const typed = readTypedNumber(value);
  if (typed !== null || !isOurs) return typed === null ? value : signed(typed);
  const worked = effectNumber(value, actor?.isPlayable() ? actor.system.creature : undefined);
  return worked === null ? withSign(value) : `${signed(worked)} (${value})`;
}

/** Why a change to one of our keys does nothing. Blank if it works. A value with `@` is Foundry's to read. */
export function changeProblem(ruleset: Ruleset, { key, value }: EffectChange, actor: Bearer): string {
  if (!OUR_KEY.test(key) || readEffectWord(key, value) || (key.startsWith("system.") && value.includes("@"))) return "";
  const creature = actor?.isPlayable() ? actor.system.creature : undefined;
  const isNumber = readTypedNumber(value) !== null;
  const [fault] = isNumber
    ? []
    : formulaFaults(value, key.startsWith(TEST_KEY_PREFIX) && "onTest", { ruleset, creature }, []);
  if (fault) return describeProblem(fault, { t });
  const isUnfit =
    readEffectWord(key, "boon") === "boon" &&
    (isNumber || creature) &&
    !hasDice(value) &&
    readModifierValue(value, creature) === null;
  return isUnfit ? t("Effect.unreadable", { value }) : "";
}
