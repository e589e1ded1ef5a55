import { hasTerm, t, term } from "../../i18n.ts";
import { numeral } from "../../rules/text/numerals.ts";
import { mapValues } from "../../rules/records.ts";
import type { Units } from "../../rules/text/measures.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { SECTIONS, SMALL_WORDS, type Words } from "../../rules/stat-block/stat-block.ts";
import type { Catalogue } from "./catalogue.ts";

/** The words of a game's stat blocks, in the user's language. */
export function wordsOf(ruleset: Ruleset, catalogue: Catalogue): Words {
  const terms = (kind: string, record: Readonly<Record<string, unknown>>): Record<string, string[]> =>
    mapValues(record, (_, key) => spellingsIn(ruleset, kind, key));
  return {
    ruleset,
    attributes: attributeWords(ruleset),
    skills: terms("skill", ruleset.skills),
    npcSkills: terms("npcSkill", ruleset.npcSkills ?? {}),
    numbers: withCommonWords({ ...terms("pool", ruleset.pools), ...terms("stat", ruleset.stats) }),
    tiers: terms("tier", ruleset.npcs?.tiers ?? {}),
    sections: {
      ...spellings(SECTIONS),
      money: [term(ruleset, "money"), ...spellings(["money"]).money],
      ...(!ruleset.levels && { level: [] }),
      ...(!ruleset.sizes && { size: [] }),
      ...(!Object.values(ruleset.stats).some(({ trained }) => trained) && { trained: [] }),
    },
    sizes: Object.fromEntries((ruleset.sizes?.keys ?? []).map((key) => [key, spellingsIn(ruleset, "size", key)])),
    rankNames: hasTerm(ruleset, "rank.1")
      ? ruleset.training.map((_, rank) => (rank > 0 ? term(ruleset, `rank.${rank}`) : t("Skills.untrained")))
      : undefined,
    small: spellings(SMALL_WORDS),
    ranks: ruleset.training.map((_, rank) => numeral(rank)),
    units: unitsOf(ruleset),
    unnamed: t("StatBlock.unnamed"),
    isItem: (entry) => catalogue.itemFor(entry) !== null,
    ignoresFigure: (entry) => catalogue.ignoresFigure(entry),
  };
}

export function attributeWords(ruleset: Ruleset): Record<string, string[]> {
  return mapValues(ruleset.attributes, ({ name, abbreviation }, key) => [
    term(ruleset, `attribute.${key}`),
    name,
    // Where the abbreviation only ever means the bonus, a score has a short name of its own.
    hasTerm(ruleset, `code.${key}`) ? term(ruleset, `code.${key}`) : abbreviation,
  ]);
}

export function unitsOf(ruleset: Ruleset): Units {
  const coin = [term(ruleset, "money"), ...(hasTerm(ruleset, "also.money") ? listed(term(ruleset, "also.money")) : [])];
  const [metres, feet] = [listed(t("Paste.unit.metres")), listed(t("Paste.unit.feet"))];
  return { metres, feet, money: [...coin, ...listed(t("Paste.unit.money"))] };
}

/** The language file gives a word's spellings in one text, with commas between them. */
export function listed(spelt: string): string[] {
  return spelt.split(", ");
}

/** The game's word for something, its key, and the other ways in which the game's books print it. */
export function spellingsIn(ruleset: Ruleset, kind: string, key: string): string[] {
  const others = [`also.${kind}.${key}`, ...(kind === "stat" ? [`short.${key}`] : [])];
  const found = others.flatMap((path) => (hasTerm(ruleset, path) ? listed(term(ruleset, path)) : []));
  return [term(ruleset, `${kind}.${key}`), key, ...found];
}

/** Adds `HP` and its like, unless one of them is this game's word for something else. */
function withCommonWords(numbers: Record<string, string[]>): Record<string, string[]> {
  return mapValues(numbers, (spelt, key) => {
    const common = game.i18n.has(`REALMSPIRE.StatBlock.common.${key}`) ? listed(t(`StatBlock.common.${key}`)) : [];
    const isTaken = Object.entries(numbers).some(([other, [word = ""]]) => other !== key && common.includes(word));
    return isTaken ? spelt : [...spelt, ...common];
  });
}

export function spellingsOf<Key extends string>(
  keys: readonly Key[],
  text: (key: Key) => string,
): Record<Key, string[]> {
  return Object.fromEntries(keys.map((key) => [key, listed(text(key))])) as Record<Key, string[]>;
}

function spellings<Key extends string>(keys: readonly Key[]): Record<Key, string[]> {
  return spellingsOf(keys, (key) => t(`StatBlock.words.${key}`));
}
