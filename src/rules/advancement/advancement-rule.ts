import type { Standing } from "../games/ruleset.ts";

export const PURCHASE_KINDS = ["attribute", "skill", "perk"] as const;
export type PurchaseKind = (typeof PURCHASE_KINDS)[number];

export interface PriceRule {
  /** An attribute's reads its present `score` and `bonus`, and its `nextBonus`; the others read the `rank` being bought. */
  readonly formula: string;
  /** The price of each rank from the first. The formula serves beyond them. */
  readonly steps?: readonly number[];
  readonly standing: Standing;
}

/** What pools gain for good, as formulas. */
export type Gains = Readonly<Record<string, string>>;

/** With neither `raises` nor `options`, it is a feature that the player names. */
export interface ImprovementRule {
  /** Adds 1 to each of `count` different ones, which must not exceed the level. */
  readonly raises?: { readonly kind: "attribute" | "skill"; readonly count: number };
  readonly options?: readonly string[];
  /** By the attribute or the option that was picked. */
  readonly gains?: Readonly<Record<string, Gains>>;
}

export interface AdvancementRule {
  /** In the game's `xp`. What has no price is not for sale. */
  readonly prices: Readonly<Partial<Record<PurchaseKind, PriceRule>>>;
  /** A formula of all that a character has earned by its `level`, in a game where nothing is awarded. */
  readonly earned?: string;
  /** Each is taken once a level, after a rest, and the level rises with the last. The price reads `level`. */
  readonly improvements?: { readonly price: PriceRule; readonly kinds: Readonly<Record<string, ImprovementRule>> };
  /** Attributes that XP cannot raise. */
  readonly notForSale: readonly string[];
  /** The cap on skill and perk ranks, in terms of the XP `spent`. */
  readonly powerRank?: { readonly formula: string; readonly standing: Standing };
}
