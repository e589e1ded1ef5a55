import { t, term } from "../../i18n.ts";
import { allAttributes } from "../../rules/creature/attribute-tree.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { columnsFor } from "../../rules/item-table/columns.ts";
import { CHOICES, KINDS, TEXT_COLUMNS, type ItemWords } from "../../rules/item-table/item-table.ts";
import { mapValues, own } from "../../rules/records.ts";
import { attributeWords, listed, spellingsIn, spellingsOf, unitsOf } from "./words.ts";

/** The words of a game's tables of items, in the user's language. */
export function itemWordsOf(ruleset: Ruleset): ItemWords {
  const pool = ruleset.magic ? [term(ruleset, `pool.${ruleset.magic.pool}`)] : [];
  const mana = [...pool, ...listed(t("ItemTable.column.mana"))];
  const words: ItemWords = {
    ruleset,
    columns: {},
    kinds: spellingsOf(Object.keys(KINDS) as (keyof typeof KINDS)[], (key) => t(`ItemTable.kind.${key}`)),
    choices: spellingsOf(CHOICES, (key) => t(`ItemTable.choice.${key}`)),
    skills: {
      ...mapValues(allAttributes(ruleset), (_, key) => spellingsIn(ruleset, "attribute", key)),
      ...mapValues(ruleset.skills, (_, key) => spellingsIn(ruleset, "skill", key)),
    },
    defences: Object.fromEntries(
      (ruleset.combat?.against ?? []).map((key) => [key, spellingsIn(ruleset, "stat", key)]),
    ),
    units: unitsOf(ruleset),
    mana,
    bulk: [t("Inventory.bulk")],
    total: listed(t("StatBlock.words.total")),
  };
  const attributes = attributeWords(ruleset);
  const headings = (key: string): string[] => {
    if (key === "mana") return mana;
    const spelt = own(attributes, key) ?? listed(t(`ItemTable.column.${key}`));
    return key === "price" ? [...spelt, term(ruleset, "money")] : spelt;
  };
  const keys = [...TEXT_COLUMNS, ...Object.keys(columnsFor(words))];
  return { ...words, columns: Object.fromEntries(keys.map((key) => [key, headings(key)])) };
}
