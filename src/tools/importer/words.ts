import { hasTerm, t, term } from "../../i18n.ts";
import { numeral } from "../../rules/text/numerals.ts";
import { mapValues } from "../../rules/records.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { SECTIONS, SMALL_WORDS, type Words } from "../../rules/stat-block/stat-block.ts";
import type { Catalogue } from "./catalogue.ts";

/** The words of a game's stat blocks, in the user's language. */
export function wordsOf(ruleset: Ruleset, catalogue: Catalogue): Words {
  const terms = (kind: string, record: Readonly<Record<string, unknown>>): Record<string, string[]> =>
    mapValues(record, (_, key) => [term(ruleset, `${kind}.${key}`), key]);
  return {
    ruleset,
    attributes: mapValues(ruleset.attributes, ({ name, abbreviation }, key) => [
      term(ruleset, `attribute.${key}`),
      name,
      // Where the abbreviation only ever means the bonus, a score has a short name of its own.
      hasTerm(ruleset, `code.${key}`) ? term(ruleset, `code.${key}`) : abbreviation,
    ]),
    skills: terms("skill", ruleset.skills),
    numbers: { ...terms("pool", ruleset.pools), ...terms("stat", ruleset.stats) },
    tiers: terms("tier", ruleset.npcs?.tiers ?? {}),
    sections: {
      ...spellings(SECTIONS),
      money: [term(ruleset, "money"), ...spellings(["money"]).money],
      ...(!ruleset.levels && { level: [] }),
      ...(!ruleset.sizes && { size: [] }),
      ...(!Object.values(ruleset.stats).some(({ trained }) => trained) && { trained: [] }),
    },
    sizes: Object.fromEntries((ruleset.sizes?.keys ?? []).map((key) => [key, [term(ruleset, `size.${key}`), key]])),
    rankNames: hasTerm(ruleset, "rank.1")
      ? ruleset.training.map((_, rank) => (rank > 0 ? term(ruleset, `rank.${rank}`) : t("Skills.untrained")))
      : undefined,
    small: spellings(SMALL_WORDS),
    ranks: ruleset.training.map((_, rank) => numeral(rank)),
    unnamed: t("StatBlock.unnamed"),
    isItem: (entry) => catalogue.itemFor(entry) !== null,
  };
}

function spellings<Key extends string>(keys: readonly Key[]): Record<Key, string[]> {
  return Object.fromEntries(keys.map((key) => [key, t(`StatBlock.words.${key}`).split(", ")])) as Record<Key, string[]>;
}
