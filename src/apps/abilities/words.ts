import { hasTerm, t, term } from "../../i18n.ts";
import { givenName, type HeldAbility } from "../../rules/abilities/ability.ts";
import type { Setting } from "../../rules/abilities/choices.ts";
import type { Words } from "../../rules/abilities/words.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { amountText } from "../words.ts";

/** A type that the GM added is called what they typed. */
export function damageTypeName(key: string): string {
  return game.i18n.has(`REALMSPIRE.DamageType.${key}`) ? t(`DamageType.${key}`) : key;
}

export function abilityName(ruleset: Pick<Ruleset, "id">, held: HeldAbility): string {
  return givenName(held) ?? term(ruleset, held.term ?? held.key);
}

/** What an ability's sentence, form and problems are worded with. An actor brings its custom skills. */
export function abilityWords(ruleset: Ruleset, actor?: Actor.Implementation | null): Words & Setting {
  const skills = actor?.isCreature() ? actor.system.skills : undefined;
  const named = (path: string): string =>
    hasTerm(ruleset, path) ? term(ruleset, path) : (path.split(".").at(-1) ?? path);
  return {
    ruleset,
    skills,
    t,
    term: named,
    test: (key) => skills?.[key]?.label ?? named(`${hasTerm(ruleset, `skill.${key}`) ? "skill" : "attribute"}.${key}`),
    damageType: damageTypeName,
    points: (pool, amount) =>
      /^\d+$/.test(amount) && hasTerm(ruleset, `amount.${pool}.one`)
        ? amountText(ruleset, pool, Number(amount))
        : t("Ability.cost.points", { amount, pool: named(`pool.${pool}`) }),
    list: (parts, joint) =>
      new Intl.ListFormat(game.i18n.lang, { type: joint === "and" ? "conjunction" : "disjunction" }).format(parts),
  };
}
