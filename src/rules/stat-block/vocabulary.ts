import type { Section, Spellings, Words } from "./stat-block.ts";
import { fold, Names } from "../text/fold.ts";

type Finder<Key extends string = string> = (text: string) => Key | undefined;

/** Finds what a piece of text names, however it is spelt. */
export class Vocabulary {
  readonly attribute: Finder;
  readonly skill: Finder;
  readonly npcSkill: Finder;
  readonly number: Finder;
  readonly tier: Finder;
  readonly size: Finder;
  readonly section: Finder<Section>;
  readonly small: Finder<keyof Words["small"]>;

  constructor(readonly words: Words) {
    this.attribute = finder(words.attributes);
    this.skill = finder(words.skills);
    this.npcSkill = finder(words.npcSkills ?? {});
    this.number = finder(words.numbers);
    this.tier = finder(words.tiers);
    this.size = finder(words.sizes ?? {});
    this.section = finder(words.sections);
    this.small = finder(words.small);
  }

  isDistance(unit: string): boolean {
    const { metres, feet } = this.words.units;
    return unit !== "" && [...metres, ...feet].some((word) => fold(word) === fold(unit));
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
