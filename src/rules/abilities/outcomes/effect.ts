import { isCombatAction } from "../../combat/combat.ts";
import {
  ATTACKERS_KEY,
  FORBID_PREFIX,
  GIVER_KEYS,
  HALF_PREFIX,
  isBetterLower,
  isForbiddable,
  readEffectWord,
  takesNoValue,
  TEST_KEY_PREFIX,
} from "../../creature/effect-keys.ts";
import { labelOf } from "../choices.ts";
import { durationOf, hiddenOfLasting, LASTING, lastingPhrase } from "../duration.ts";
import { WHENS } from "../events.ts";
import { key, recipient, text } from "../fields.ts";
import { defineOutcome, type Context, type Phrasing } from "../outcome.ts";
import { withSign } from "../words.ts";
import { hasDice, withinTestLimit } from "../../text/amount.ts";
import { negated } from "../../text/negated.ts";
import { plus } from "../../text/dice.ts";

/** An Active Effect with one change. A formula is worked out now, from the giver's numbers. */
export const effect = defineOutcome("effect", {
  at: WHENS,
  fields: { to: recipient(), key: key("effects", "system.adjust.armor"), value: text("effectValue", "2"), ...LASTING },
  fits: ({ to, key: target }) => to === "target" || !GIVER_KEYS.includes(target),
  hides: (outcome, ruleset) => [...hiddenOfLasting(outcome, ruleset), takesNoValue(outcome.key) && "value"],

  resolve: (outcome, context) => ({
    to: outcome.to,
    change: {
      key: outcome.key,
      type: outcome.key.startsWith("system.") ? "add" : "custom",
      value: readEffectWord(outcome.key, outcome.value) ?? workedOut(outcome.key, outcome.value, context),
    },
    lasts: durationOf(outcome, context),
  }),

  contribute: ({ change, lasts }) => ({ lasting: { changes: [change], lasts } }),
  harms({ key: target, value }) {
    if (target.startsWith(FORBID_PREFIX) || target.startsWith(HALF_PREFIX)) return true;
    const word = readEffectWord(target, value);
    if (word) return target === ATTACKERS_KEY ? word !== "bane" : word === "bane" || word === "double";
    return value.trim().startsWith("-") !== isBetterLower(target);
  },

  phrase: (outcome, words) => lastingPhrase(changePhrase(outcome.key, outcome.value, words), outcome, words),
});

/** Only an effect on tests may have dice, which are thrown anew for each test. */
function workedOut(target: string, value: string, { number, amount }: Context): string {
  if (!target.startsWith(TEST_KEY_PREFIX) || !hasDice(value)) return `${number(value)}`;
  const { dice, bonus } = withinTestLimit(amount(value));
  return dice ? plus(dice, bonus).replace(/^0 - /, "-") : `${bonus}`;
}

function changePhrase(target: string, typed: string, words: Phrasing): string {
  const { t, term, who, reaches } = words;
  const word = readEffectWord(target, typed);
  const [, group, name = ""] = target.split(".");
  const immune = (thing: string): string =>
    t(`Ability.does.make.${reaches}`, { thing: t("Ability.immuneTo", { thing }), who });
  if (group === "immunity") return immune(t("Ability.says.condition", { names: term(`condition.${name}`) }));
  if (group === "forbid" && isForbiddable(name))
    return t(`Ability.does.forbid.${reaches}`, { who, deed: t(`Ability.deed.${name}`) });
  if (group === "free" && isCombatAction(name))
    return t(`Ability.does.freely.${reaches}`, { who, deed: t(`Ability.freely.${name}`) });
  if (group === "half" || group === "double") {
    const whose = reaches === "self" ? t("Ability.item.yours") : t("Ability.item.theirs", { who });
    return t(`Ability.does.scale.${group}`, { whose, name: term(`stat.${name}`) });
  }
  if (group === "damageTaken") {
    const damage =
      name === "all" ? t("Ability.damage.any") : t("Ability.damage.typed", { type: words.damageType(name) });
    if (word === "immune") return immune(damage);
    return t(`Ability.does.guard.${word ?? (typed.startsWith("-") ? "less" : "more")}`, {
      damage,
      takes: t(`Ability.takes.${reaches}`, { who }),
      amount: typed.startsWith("-") ? negated(typed) : typed.replace(/^\+\s*/, ""),
    });
  }
  const value = word ? term(`modifier.${word}`) : withSign(typed);
  if (group === "attackers") return t(`Ability.does.onAttackers.${reaches}`, { value, who });
  const thing =
    group === "test"
      ? t(`Ability.bonus.${name === "all" ? "onAllTests" : "onTests"}`, { value, name: words.test(name) })
      : t("Ability.bonus.to", { value, name: labelOf("effects", target, words) });
  return t(`Ability.does.${reaches === "self" ? "modifier.own" : "give.other"}`, { thing, who });
}
