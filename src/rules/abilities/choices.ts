import { COMBAT_ACTIONS, isCombatAction } from "../combat/combat.ts";
import { allAttributes } from "../creature/attribute-tree.ts";
import {
  DAMAGE_TAKEN_PREFIX,
  TEST_KEY_PREFIX,
  COMBAT_ADJUSTMENTS,
  PLAIN_ADJUSTMENTS,
  STRIKE_LIMIT,
  ATTACKERS_KEY,
  IMMUNITY_PREFIX,
  FORBID_PREFIX,
  FORBIDDABLE,
  FREE_PREFIX,
  HALF_PREFIX,
  DOUBLE_PREFIX,
  isForbiddable,
} from "../creature/effect-keys.ts";
import type { Ruleset } from "../games/ruleset.ts";
import type { ChoiceSet } from "./fields.ts";
import { PLAIN_TAGS, readFreeTag } from "./tags.ts";
import type { Words } from "./words.ts";
import { hasValue } from "../creature/creature.ts";

/** A game, with an actor's skills where there is one, since those may include custom ones. */
export interface Setting {
  readonly ruleset: Ruleset;
  readonly skills?: Readonly<Record<string, unknown>> | undefined;
}

const PLAIN_PENALTIES = ["any", "fatigue", "load", "armor", "effect", "given"];

const prefixed = (prefix: string, keys: readonly string[]): string[] => keys.map((key) => prefix + key);

export function choicesOf(set: ChoiceSet, setting: Setting): string[] {
  const { ruleset, skills = ruleset.skills } = setting;
  const { pools, stats, combat, magic, damageTypes } = ruleset;
  switch (set) {
    case "pools":
      return Object.keys(pools);
    case "prices":
      return Object.keys(pools).flatMap((key) => (pools[key]?.counter ? [] : key === magic?.pool ? "magic" : key));
    case "tests":
      return Object.keys({ ...skills, ...allAttributes(ruleset) });
    case "defences":
      return [...(combat?.against ?? [])];
    case "conditions":
      return Object.keys(ruleset.conditions);
    case "damageTypes":
      return [...damageTypes];
    case "guarded":
      return ["all", "magic", ...damageTypes];
    case "penalties":
      return [
        "any",
        ...(ruleset.fatigue ? ["fatigue"] : []),
        ...(ruleset.load.levels.length > 0 ? ["load"] : []),
        ...(Object.keys(ruleset.armor).length > 0 ? ["armor"] : []),
        ...(ruleset.harm.overflow ? [`pool.${ruleset.harm.overflow.pool}`] : []),
        ...prefixed(
          "condition.",
          Object.keys(ruleset.conditions).filter((key) => ruleset.conditions[key]?.tests),
        ),
        "effect",
        "given",
      ];
    case "refreshes":
      return ["round", "recharge", "combat", ...prefixed("rest.", Object.keys(ruleset.rests)), "gameSession"];
    case "effects":
      return [
        ...Object.keys(ruleset.attributes).map((key) => `system.attributes.${key}.score`),
        ...prefixed("system.adjust.", [
          ...Object.keys(pools).filter((key) => !pools[key]?.counter),
          ...Object.keys(stats),
          ...COMBAT_ADJUSTMENTS,
          ...(combat?.attacksPerRound === undefined ? [] : [STRIKE_LIMIT]),
          ...(ruleset.load.levels.length > 0 ? ["loadLevel"] : []),
          ...(ruleset.fatigue ? ["fatigueLevel"] : []),
        ]),
        ...[HALF_PREFIX, DOUBLE_PREFIX].flatMap((prefix) => prefixed(prefix, Object.keys(stats))),
        ...prefixed(DAMAGE_TAKEN_PREFIX, choicesOf("guarded", setting)),
        ...prefixed(TEST_KEY_PREFIX, ["all", ...choicesOf("tests", setting)]),
        ATTACKERS_KEY,
        ...prefixed(FORBID_PREFIX, forbiddableInGame(ruleset)),
        ...prefixed(
          FREE_PREFIX,
          COMBAT_ACTIONS.filter((action) => combat?.actions?.costs[action]),
        ),
        ...prefixed(IMMUNITY_PREFIX, choicesOf("conditions", setting)),
      ];
    case "tags":
      return [
        ...PLAIN_TAGS,
        ...prefixed("defence.", Object.keys(combat?.defences ?? {})),
        ...prefixed("test.", choicesOf("tests", setting)),
        ...prefixed("damage.", damageTypes),
        ...["self.", "other.", "gained.", "resists."].flatMap((side) =>
          prefixed(side, choicesOf("conditions", setting)),
        ),
        ...prefixed("rest.", Object.keys(ruleset.rests)),
      ];
  }
}

function forbiddableInGame({ combat, stats }: Ruleset): string[] {
  const hasDefences = Object.keys(combat?.defences ?? {}).length > 0;
  return FORBIDDABLE.filter((deed) => (deed !== "defence" || hasDefences) && (deed !== "move" || "speed" in stats));
}

/** Any key gets a label, also one that this game lacks. */
export function labelOf(set: ChoiceSet, key: string, words: Words & Setting): string {
  const { t, term, test, damageType, ruleset } = words;
  switch (set) {
    case "pools":
    case "prices":
      return term(`pool.${(key === "magic" && ruleset.magic?.pool) || key}`);
    case "tests":
      return test(key);
    case "defences":
      return term(`stat.${key}`);
    case "conditions":
      return term(`condition.${key}`);
    case "damageTypes":
    case "guarded":
      return damageType(key);
    case "penalties":
      if (key.includes(".")) return t("Ability.penalty.named", { name: term(key) });
      return PLAIN_PENALTIES.includes(key) ? t(`Ability.penalty.${key}`) : key;
    case "refreshes":
      if (key.startsWith("rest.")) return t("Ability.back.rest", { name: term(key) });
      return choicesOf(set, words).includes(key) ? t(`Ability.back.${key}`) : key;
    case "effects":
      return effectLabel(key, words);
    case "tags":
      return tagLabel(key, words);
  }
}

function effectLabel(key: string, { t, term, test, damageType, ruleset }: Words & Setting): string {
  const [, group, name = ""] = key.split(".");
  if (group === "attributes") return t("Effect.target.score", { name: test(name) });
  if (group === "test")
    return name === "all" ? t("Effect.target.allTests") : t("Effect.target.tests", { name: test(name) });
  if (group === "attackers") return t("Effect.target.attackers");
  if (group === "forbid" && isForbiddable(name)) return t("Effect.target.forbid", { deed: t(`Effect.deed.${name}`) });
  if (group === "free" && isCombatAction(name)) return t(`Effect.free.${name}`);
  if (group === "half" || group === "double") return t(`Effect.target.${group}`, { name: term(`stat.${name}`) });
  if (group === "immunity") return t("Effect.target.immunity", { name: term(`condition.${name}`) });
  if (group === "damageTaken") return t("Effect.target.damageTaken", { name: damageType(name) });
  if (PLAIN_ADJUSTMENTS.some((each) => each === name)) return t(`Effect.target.${name}`);
  return name in ruleset.pools ? t("Effect.target.pool", { name: term(`pool.${name}`) }) : term(`stat.${name}`);
}

function tagLabel(tag: string, { t, term, test, damageType, ruleset }: Words & Setting): string {
  if (PLAIN_TAGS.some((each) => each === tag)) return t(`Ability.tag.${tag}`);
  const free = readFreeTag(tag);
  if (free) return t(`Ability.tag.${free.group}`, { name: free.name });
  const [group, name = ""] = tag.split(".");
  if (group === "test") return test(name);
  if (group === "damage") return t("Ability.damage.typed", { type: damageType(name) });
  if (group === "resists") return t("Ability.tag.resists", { name: term(`condition.${name}`) });
  if (group === "self" || group === "other" || group === "gained")
    return t(`Ability.${group !== "gained" && hasValue(ruleset, name) ? "valueTag" : "tag"}.${group}`, {
      name: term(`condition.${name}`),
    });
  return term(tag);
}
