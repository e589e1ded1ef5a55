import type { Ruleset } from "../games/ruleset.ts";
import type { Units } from "../text/measures.ts";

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
  "attacks",
  "traits",
  "armor",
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

export const SMALL_WORDS = [
  // Before a rank, between two entries, before an item, for an empty list and on a row of sums
  "rank",
  "and",
  "article",
  "none",
  "total",
  // At the start of a subtitle, in a title, and above a column of scores
  "sizeWord",
  "titleWord",
  "columnWord",
  // At the start of a line that other games print, and that has no place here
  "statWord",
  // A label of gear that, before a number, gives an Armor Rating
  "armorWord",
  // In the description of an attack
  "reach",
  "range",
  "hit",
  // In the description of armor
  "heavy",
] as const;

export interface SkillEntry {
  rank: number;
  note?: string;
  /** The target number or the bonus that is printed in place of a rank. */
  fixed?: number;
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
  /** For an attack or a trait, its description, which may be blank. An unknown attack is a natural weapon. */
  printed?: string;
}

/** An NPC as far as text can hold it. */
export interface StatBlock {
  name: string;
  scores: Record<string, number>;
  skills: Record<string, SkillEntry>;
  items: ItemEntry[];
  fixed: Record<string, number>;
  /** Its Armor Rating, where the text gives a number. */
  armor?: number;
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
  | "boundary"
  | "stacked"
  | "maybeName"
  | "wrapped"
  | "heading"
  | "unlabelled"
  | "maybePart"
  | "maybeOwn"
  | "armorText"
  | "figure"
  | "dice"
  | "save"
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
  /** The name of the NPC that it concerns, if any. */
  readonly npc?: string;
}

/** A first and a last line, counted from 1. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export interface Reading {
  readonly blocks: StatBlock[];
  /** The lines that each block was read from. */
  readonly spans: Span[];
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
  readonly npcSkills?: Spellings;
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
  readonly units: Units;
  readonly unnamed: string;
  readonly isItem: (entry: ItemEntry) => boolean;
  /** Whether a trait such as `Regeneration 5` gets a known perk that acts, and that takes no notice of the figure. */
  readonly ignoresFigure?: (entry: ItemEntry) => boolean;
}

export class OverLimit extends Error {
  constructor(readonly limit: keyof typeof STAT_BLOCK_LIMITS) {
    super(`Over ${STAT_BLOCK_LIMITS[limit]} ${limit}`);
  }
}
