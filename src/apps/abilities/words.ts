import { hasTerm, phrase, t, term } from "../../i18n.ts";
import type { Ability, HeldAbility } from "../../rules/abilities/ability.ts";
import type { Setting } from "../../rules/abilities/choices.ts";
import type { Words } from "../../rules/abilities/words.ts";
import { abilityName } from "../../rules/cards/activation.ts";
import { allAttributes } from "../../rules/creature/attribute-tree.ts";
import { ATTACKERS_KEY, DAMAGE_TAKEN_PREFIX, GUARD_WORDS, TEST_KEY_PREFIX } from "../../rules/creature/effect-keys.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import type { Option } from "../base/fields.ts";
import { amountText, modifierText, storedKeyName } from "../words.ts";

/** A type that the GM added is called what they typed. */
export function damageTypeName(key: string): string {
  return game.i18n.has(`REALMSPIRE.DamageType.${key}`) ? t(`DamageType.${key}`) : key;
}

/** The rows of one sheet share their words, and with them what has been looked up for those. */
let latest: (Words & Setting) | undefined;

/** What an ability's sentence, form and problems are worded with. An actor brings its custom skills. */
export function abilityWords(ruleset: Ruleset, actor?: Actor.Implementation | null): Words & Setting {
  const skills = actor?.isCreature() ? actor.system.skills : undefined;
  const knowsSecrets = game.user.isGM;
  if (latest?.ruleset === ruleset && latest.skills === skills && latest.knowsSecrets === knowsSecrets) return latest;
  const named = (path: string): string => storedKeyName(ruleset, path);
  latest = {
    ruleset,
    skills,
    knowsSecrets,
    t: (key, blanks) => phrase(ruleset, key, blanks),
    term: named,
    test: (key) => skills?.[key]?.label ?? named(`${key in allAttributes(ruleset) ? "attribute" : "skill"}.${key}`),
    damageType: damageTypeName,
    points: (pool, amount) =>
      /^\d+$/.test(amount) && hasTerm(ruleset, `amount.${pool}.one`)
        ? amountText(ruleset, pool, Number(amount))
        : t("Ability.cost.points", { amount, pool: named(`pool.${pool}`) }),
    list: (parts, joint) =>
      new Intl.ListFormat(game.i18n.lang, { type: joint === "and" ? "conjunction" : "disjunction" }).format(parts),
  };
  return latest;
}

/** What heads an ability among the others of its item. */
export function abilityTitle({ name, outcomes: [first] }: Ability): string {
  return name || t(first ? `Ability.kind.${first.kind}` : "Ability.editor.new");
}

/** The words that an effect's key takes in this game, besides a formula. */
export function effectWords(ruleset: Ruleset, key: string): Option[] {
  if (key.startsWith(DAMAGE_TAKEN_PREFIX))
    return GUARD_WORDS.map((value) => ({ value, label: t(`Effect.guard.${value}`) }));
  if (!key.startsWith(TEST_KEY_PREFIX) && key !== ATTACKERS_KEY) return [];
  const edges = [
    ...(ruleset.mechanic.hasEdges ? (["boon", "bane"] as const) : []),
    ...(ruleset.check?.aptitude ? (["aptitude"] as const) : []),
  ];
  return edges.map((value) => ({ value, label: modifierText(ruleset, value) }));
}

export function nameOfAbility(ruleset: Pick<Ruleset, "id">, held: HeldAbility): string {
  return abilityName({ term }, ruleset, held);
}
