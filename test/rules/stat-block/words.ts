import { readLanguage } from "../../../scripts/language.ts";
import { realmspire } from "../../../src/rules/games/realmspire.ts";
import { numeral } from "../../../src/rules/text/numerals.ts";
import { mapValues } from "../../../src/rules/records.ts";
import { fold } from "../../../src/rules/text/fold.ts";

const { Games, StatBlock } = (readLanguage() as any).REALMSPIRE;
const game = Games.realmspire;
const spelt = (labels) => mapValues(labels, (label: string) => label.split(", "));
const { rank, and, article, none, total, sizeWord, titleWord, ...sections } = spelt(StatBlock.words);
const ITEMS = new Set(["longsword", "torch", "chain", "chainshirt", "dagger", "rope"]);

/** Realmspire's words, with a few items in place of a world. */
export const words: any = {
  ruleset: realmspire,
  attributes: mapValues(realmspire.attributes, ({ name, abbreviation }) => [name, abbreviation]),
  skills: spelt(game.skill),
  numbers: spelt({ ...game.pool, ...game.stat }),
  tiers: spelt(game.tier),
  sections,
  small: { rank, and, article, none, total, sizeWord, titleWord },
  ranks: realmspire.training.map((_, index) => numeral(index)),
  unnamed: StatBlock.unnamed,
  isItem: ({ name, type }) => type !== undefined || ITEMS.has(fold(name)),
};
