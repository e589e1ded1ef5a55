import type { Section, SmallWord, Spellings, Words } from "./stat-block.ts";
import { mapValues } from "../records.ts";
import { answersTo, type Choices, type SKIP } from "../table/marks.ts";
import { fold, Names } from "../text/fold.ts";
import { mayBeFeet, readDistance } from "../text/measures.ts";

type Finder<Key extends string = string> = (text: string) => Key | undefined;

/** Finds what a piece of text names, however it is spelt. The GM's word on a label comes before the language's. */
export class Vocabulary {
  readonly attribute: Finder;
  readonly skill: Finder;
  readonly npcSkill: Finder;
  readonly number: Finder;
  readonly tier: Finder;
  readonly size: Finder;
  readonly damageType: Finder;
  readonly guarded: Finder;
  readonly trait: Finder<keyof Words["traits"]>;
  readonly section: Finder<Section | typeof SKIP>;
  /** What the GM has said that a label means, such as `attribute.willpower` or `section.notes`. */
  readonly chosen: Finder;
  readonly #small = new Map<SmallWord, Finder>();

  constructor(
    readonly words: Words,
    readonly choices: Choices = {},
  ) {
    const answers = new Map(answersTo(choices, "label").map(([label, answer]) => [fold(label), answer]));
    this.chosen = (text) => (answers.size > 0 ? answers.get(fold(text)) : undefined);
    const unlessChosen = <Key extends string>(kind: string, find: Finder<Key>): Finder<Key> => {
      return (text) => {
        const [chosenKind, key] = this.chosen(text)?.split(".") ?? [kind, find(text)];
        return chosenKind === kind ? (key as Key | undefined) : undefined;
      };
    };
    // People shorten an attribute to its first three letters, as in `Wil 4`.
    const starts = mapValues(words.attributes, ([name = ""]) => [name.slice(0, 3)]);
    const isOwn = ([start]: string[]): boolean => Object.values(starts).filter(([each]) => each === start).length === 1;
    const [full, short] = [finder(words.attributes), finder(mapValues(starts, (start) => (isOwn(start) ? start : [])))];
    this.attribute = unlessChosen("attribute", (text) => full(text) ?? short(text));
    this.skill = unlessChosen("skill", finder(words.skills));
    this.npcSkill = unlessChosen("npcSkill", finder(words.npcSkills ?? {}));
    this.number = unlessChosen("number", finder(words.numbers));
    this.section = unlessChosen("section", finder(words.sections));
    this.tier = finder(words.tiers);
    this.size = finder(words.sizes ?? {});
    this.damageType = finder(words.damageTypes);
    this.guarded = finder(words.guarded);
    this.trait = finder(words.traits);
  }

  /** Whether a text is one of the grammar's words, and the GM has not given it another meaning. */
  is(meaning: SmallWord, text = ""): boolean {
    const find = this.#small.get(meaning) ?? finder({ [meaning]: this.words.small(meaning) });
    this.#small.set(meaning, find);
    return find(text) !== undefined && !this.chosen(text);
  }

  /** Whether a text has such a word in it. */
  says(meaning: SmallWord, text: string): boolean {
    return text.split(/\P{L}+/u).some((word) => this.is(meaning, word));
  }

  isDistance(unit: string): boolean {
    const { metres, feet } = this.words.units;
    return /^['’]$/.test(unit) || (unit !== "" && [...metres, ...feet].some((word) => fold(word) === fold(unit)));
  }

  /** A distance with no unit is in metres, unless the GM has said that such distances are in feet. `all` has its other steps too. */
  metres(text: string, all = text): number | null {
    return readDistance(mayBeFeet(all) && this.choices["feet:"] === "feet" ? `${text}'` : text, this.words.units);
  }

  /** `III`, `3` or `Journeyman`. */
  rank(text: string): number | undefined {
    const { ranks, rankNames } = this.words;
    const typed = text.normalize("NFKC").toLowerCase();
    const rank = /^\d+([.,]0+)?$/.test(typed)
      ? Number.parseInt(typed, 10)
      : ranks.findIndex(
          (numeral, index) => numeral.toLowerCase() === typed || rankNames?.[index]?.toLowerCase() === typed,
        );
    return typed && rank >= 0 && rank < ranks.length ? rank : undefined;
  }
}

/** Finds a key by any of its spellings. Of two keys with the same spelling, the later wins. */
export function finder<Key extends string>(spellings: Spellings<Key>): Finder<Key> {
  const keys = (Object.keys(spellings) as Key[]).toReversed();
  const names = new Names(keys.flatMap((key) => spellings[key].map((word) => [word, key] as const)));
  // The same few words are asked for again and again, and folding is most of a reading's work.
  const known = new Map<string, Key | undefined>();
  return (text) => {
    if (!known.has(text)) known.set(text, names.find(text));
    return known.get(text);
  };
}
