import type { Ruleset } from "../games/ruleset.ts";

/** For one paste, but `skills` is for one NPC. Together they keep the work on any text in bounds. */
export const STAT_BLOCK_LIMITS = {
  bytes: 1_000_000,
  npcs: 2000,
  parts: 100_000,
  described: 10_000,
  skills: 100,
} as const;

export const ITEM_SECTIONS = ["gear", "spells", "perks", "ancestry"] as const;
export type ItemSection = (typeof ITEM_SECTIONS)[number];

export const SECTIONS = [
  "name",
  "attributes",
  "skills",
  ...ITEM_SECTIONS,
  "level",
  "size",
  "trained",
  "powerRank",
  "tier",
  "fixed",
  "money",
  "publicNotes",
  "notes",
] as const;
export type Section = (typeof SECTIONS)[number];

/**
 * Words that may stand before a rank, between two entries, before an item, for an empty list, on a row of sums, at the
 * start of a subtitle and in a title.
 */
export const SMALL_WORDS = ["rank", "and", "article", "none", "total", "sizeWord", "titleWord"] as const;

export interface SkillEntry {
  rank: number;
  note?: string;
  /** Only a custom skill has a label and attributes. */
  label?: string;
  attributes?: string[];
}

export interface ItemEntry {
  section: ItemSection;
  name: string;
  /** Null where the text gives none. */
  quantity: number | null;
  /** Given for an item that is described in place, and so need not exist anywhere. */
  type?: string;
  /** Figures that differ from those of the item so named, by their path in its data. */
  details: Record<string, string>;
}

/** An NPC as far as text can hold it. */
export interface StatBlock {
  name: string;
  scores: Record<string, number>;
  skills: Record<string, SkillEntry>;
  items: ItemEntry[];
  fixed: Record<string, number>;
  level?: number;
  size?: string;
  trained?: Record<string, boolean>;
  powerRank?: number;
  tier?: string;
  money?: number;
  /** One paragraph each. */
  notes: string[];
  publicNotes: string[];
}

export type ProblemKind =
  | "text"
  | "title"
  | "nowhere"
  | "noName"
  | "missing"
  | "score"
  | "bonus"
  | "twice"
  | "skill"
  | "item"
  | "value"
  | "column"
  | "shifted"
  | "quote";

export interface Problem {
  /** Counted from 1. */
  readonly line: number;
  readonly kind: ProblemKind;
  readonly text: string;
}

export interface Reading {
  readonly blocks: StatBlock[];
  readonly problems: Problem[];
}

/** Some text, and the line that it starts on. */
export interface Piece {
  readonly line: number;
  readonly text: string;
}

/** Each thing's spellings. The first is the one that is written out. */
export type Spellings<Key extends string = string> = Readonly<Record<Key, readonly string[]>>;

/** All that the reader and the writer know of a game and of the user's language. */
export interface Words {
  readonly ruleset: Ruleset;
  /** The last spelling is the short one, for a line of scores. */
  readonly attributes: Spellings;
  readonly skills: Spellings;
  /** Pools and stats. */
  readonly numbers: Spellings;
  readonly tiers: Spellings;
  readonly sizes?: Spellings;
  readonly sections: Spellings<Section>;
  /** Each rank's numeral, starting with untrained. */
  readonly ranks: readonly string[];
  /** In a game whose ranks have names. */
  readonly rankNames?: readonly string[] | undefined;
  readonly small: Spellings<(typeof SMALL_WORDS)[number]>;
  readonly unnamed: string;
  readonly isItem: (entry: ItemEntry) => boolean;
}

export class OverLimit extends Error {
  constructor(readonly limit: keyof typeof STAT_BLOCK_LIMITS) {
    super(`Over ${STAT_BLOCK_LIMITS[limit]} ${limit}`);
  }
}
