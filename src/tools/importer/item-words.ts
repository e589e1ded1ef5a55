import { moneyText, t, term } from "../../i18n.ts";
import { MAGIC_POOL } from "../../rules/abilities/ability.ts";
import { choicesOf } from "../../rules/abilities/choices.ts";
import { numbersOpenTo, ORIGIN_TYPES } from "../../rules/advancement/origins.ts";
import { allAttributes } from "../../rules/creature/attribute-tree.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { columnsFor } from "../../rules/item-table/columns.ts";
import { KINDS, TEXT_COLUMNS, type Choice, type ItemWords } from "../../rules/item-table/item-table.ts";
import { mapValues, own } from "../../rules/records.ts";
import { attributeWords, damageTypeWords, listed, spellingsIn, spellingsOf, unitsOf } from "./words.ts";

/** The words of a game's tables of items, in the user's language. */
export function itemWordsOf(ruleset: Ruleset): ItemWords {
  // Every cell of a table asks for some of these.
  const choices: Partial<Record<Choice, string[]>> = {};
  const pool = ruleset.magic ? [term(ruleset, `pool.${ruleset.magic.pool}`)] : [];
  const mana = [...pool, ...listed(t("ItemTable.column.mana"))];
  const attributes = attributeWords(ruleset);
  const words: ItemWords = {
    ruleset,
    columns: {},
    kinds: spellingsOf(Object.keys(KINDS) as (keyof typeof KINDS)[], (key) => listed(t(`ItemTable.kind.${key}`))),
    choice: (key) => (choices[key] ??= listed(t(`ItemTable.choice.${key}`))),
    skills: {
      ...mapValues(allAttributes(ruleset), (_, key) => spellingsIn(ruleset, "attribute", key)),
      ...mapValues(ruleset.skills, (_, key) => spellingsIn(ruleset, "skill", key)),
    },
    defences: spellingsOf(ruleset.combat?.against ?? [], (key) => spellingsIn(ruleset, "stat", key)),
    damageTypes: damageTypeWords(ruleset, true),
    conditions: spellingsOf(Object.keys(ruleset.conditions), (key) => spellingsIn(ruleset, "condition", key)),
    pools: spellingsOf(choicesOf("prices", { ruleset }), (key) =>
      key === MAGIC_POOL ? mana : spellingsIn(ruleset, "pool", key),
    ),
    trainable: spellingsOf(
      Object.keys(ruleset.stats).filter((key) => ruleset.stats[key]?.trained),
      (key) => [
        ...spellingsIn(ruleset, "stat", key),
        ...Object.keys(attributes).flatMap((each) => (key.startsWith(each) ? (attributes[each] ?? []) : [])),
      ],
    ),
    units: unitsOf(ruleset),
    bulk: [t("Inventory.bulk")],
    oneCoin: moneyText(ruleset, 1),
    total: listed(t("StatBlock.words.total")),
  };
  const numbers = ORIGIN_TYPES.flatMap((type) => numbersOpenTo(ruleset, type).map(({ key }) => key));
  const headings = (key: string): string[] => {
    if (key === "mana") return mana;
    if (numbers.includes(key)) return spellingsIn(ruleset, key in ruleset.pools ? "pool" : "stat", key);
    const known = own(attributes, key) ?? listed(t(`ItemTable.column.${key}`));
    return key === "price" ? [...known, term(ruleset, "money")] : known;
  };
  const keys = [...TEXT_COLUMNS, ...Object.keys(columnsFor(words))];
  return { ...words, columns: spellingsOf(keys, headings) };
}
