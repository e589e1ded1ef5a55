import { rulesetAround } from "../../data/bearer.ts";
import { t, term } from "../../i18n.ts";
import { damageTypesOf, requireDamageType } from "../../play/actions/damage-types.ts";
import { readAmount } from "../../play/actions/typed-amount.ts";
import { requireNumber } from "../../play/base/checks.ts";
import { PHYSICAL } from "../../rules/combat/hit.ts";
import { allAttributes } from "../../rules/creature/attribute-tree.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { LIMITS, TEXT_LENGTH_LIMIT } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { fold, Names } from "../../rules/text/fold.ts";
import { readTypedNumber } from "../../rules/text/typed-number.ts";
import { damageTypeName } from "../abilities/words.ts";
import { modifierText, phrase } from "../words.ts";

export interface TestLink {
  readonly kind: "test";
  readonly title: string;
  readonly skill: string | null;
  readonly attribute: string | null;
  readonly modifiers: (number | "boon" | "bane")[];
  readonly required: number | null;
  readonly dc?: number;
}

export interface DiceLink {
  readonly kind: "damage" | "heal";
  readonly dice: string;
  /** It names a creature's numbers, as `1d8 + STR` does. */
  readonly needsRoller: boolean;
  readonly type: string;
  readonly ignoreArmor: boolean;
  readonly magic: boolean;
}

type Testable = { key: string; label: string; alias?: string };

const OPTION = /(\p{L}+)\s*=\s*(\S*)/gu;
const NUMBER = /(?:[+\u2010-\u2015\u2212-]\s*|(?<!\S))\d[\d.,]*(?!\S)/g;
const IGNORE_ARMOR = /\bignores?[\s-]?armou?r\b/i;
/** An amount and then its type, which is the words that follow a value with no operator between. */
const TYPED = /^(.*?[\p{L}\d)])(?<!\bx)\s+(?!x\s|d\s*\d)(\p{L}[\p{L}\s'’-]*)$/iu;
const MAGIC = /\bmagic(al)?\b/i;

/** A link's words, or a refusal that says what is wrong with them. Without an actor, anyone's custom skill will do. */
export function readLink(command: string, words: string, actor: Actor.Implementation | null): TestLink | DiceLink {
  if (words.length > TEXT_LENGTH_LIMIT) throw new Refusal("tooLong", { label: t("Link.kind"), max: TEXT_LENGTH_LIMIT });
  const text = words.normalize("NFKC").replaceAll(/\p{Cf}|["“”]/gu, "");
  const kind = command.toLowerCase();
  if (kind === "test") return readTest(text.replaceAll(/[,;](?!\d)/g, " "), actor);

  const isDamage = kind === "damage";
  const rest = isDamage ? text.replace(IGNORE_ARMOR, "").replace(MAGIC, "") : text;
  const [, amount = rest, name = ""] = (isDamage && TYPED.exec(rest.trim())) || [];
  const label = t(isDamage ? "Damage.amount" : "Link.healing");
  const { formula: dice, names } = readAmount(amount, rulesetAround(actor), label);
  const types = damageTypesOf([]).map((key) => ({ key, label: damageTypeName(key) }));
  const type = requireDamageType(named(types, name)?.key ?? (name || PHYSICAL), []);
  return {
    kind: isDamage ? "damage" : "heal",
    dice,
    needsRoller: names.length > 0,
    type,
    ignoreArmor: IGNORE_ARMOR.test(text),
    magic: MAGIC.test(text),
  };
}

function readTest(text: string, actor: Actor.Implementation | null): TestLink {
  const ruleset = rulesetAround(actor);
  const attributes: Testable[] = Object.entries(allAttributes(ruleset)).map(([key, { abbreviation }]) => ({
    key,
    label: term(ruleset, `attribute.${key}`),
    alias: abbreviation,
  }));

  let required: number | null = null;
  let dc: number | undefined;
  let chosen: Testable | undefined;
  for (const [, option = "", value = ""] of text.matchAll(OPTION)) {
    if (fold(option) === "required") {
      required = requireNumber(readTypedNumber(value), LIMITS.required, phrase(ruleset, "Test.required"));
    } else if (fold(option) === "dc" && ruleset.mechanic.inputs.includes("dc")) {
      dc = requireNumber(readTypedNumber(value), LIMITS.modifier, t("Test.dc"));
    } else if (fold(option) === "attribute") {
      chosen = named(attributes, value);
      if (!chosen) throw new Refusal("linkAttribute", { name: value });
    } else throw new Refusal("linkOption", { option });
  }

  const rest = text.replaceAll(OPTION, " ");
  const modifiers: TestLink["modifiers"] = [...rest.matchAll(NUMBER)].map(([typed]) =>
    requireNumber(readTypedNumber(typed), LIMITS.modifier, t("Test.difficulty")),
  );
  const nameWords: string[] = [];
  for (const word of rest.replaceAll(NUMBER, " ").match(/\S+/g) ?? []) {
    const edge = (["boon", "bane"] as const).find((key) => [key, modifierText(ruleset, key)].some(isLike(word)));
    if (edge) modifiers.push(edge);
    else nameWords.push(word);
  }

  const name = nameWords.join(" ");
  const skill = named(skillNames(ruleset, actor), name);
  const attribute = skill ? chosen : name ? named(attributes, name) : chosen;
  if (!skill && !attribute) {
    if (!name) throw new Refusal("nothingToTest");
    throw actor ? new Refusal("unknownSkill", { name: actor.name, key: name }) : new Refusal("linkSkill", { name });
  }
  const title = skill && attribute ? `${skill.label} (${attribute.label})` : ((skill ?? attribute)?.label ?? "");
  return {
    kind: "test",
    title,
    skill: skill?.key ?? null,
    attribute: attribute?.key ?? null,
    modifiers,
    required,
    ...(dc !== undefined && { dc }),
  };
}

function skillNames(ruleset: Ruleset, actor: Actor.Implementation | null): Testable[] {
  const custom = (actor ? [actor] : game.actors.contents).flatMap((owner) =>
    Object.entries(owner.isPlayable() ? owner.system.skills : {}).flatMap(([key, { label }]) =>
      label ? [{ key, label }] : [],
    ),
  );
  return [...Object.keys(ruleset.skills).map((key) => ({ key, label: term(ruleset, `skill.${key}`) })), ...custom];
}

function named(names: Testable[], typed: string): Testable | undefined {
  const spelt = names.flatMap((each) => [each.label, each.alias ?? "", each.key].map((name) => [name, each] as const));
  return new Names(spelt).find(typed);
}

function isLike(typed: string): (name: string) => boolean {
  const wanted = fold(typed);
  return (name) => wanted !== "" && fold(name) === wanted;
}
