import type { Range } from "../limits.ts";
import type { KitEntry, Standing } from "../games/ruleset.ts";

/** A budget is enforced if it is the game's own rule. One that is our default is only advice. */
export interface CreationRule {
  readonly standing: Standing;
  /** What the scores add up to, if they are shared out. */
  readonly points?: number;
  readonly scores: Range;
  /** Scores are bought from their initial value at the prices of advancement, and lowering one gives its price back. */
  readonly pointBuy?: { readonly allowed: boolean; readonly xp: number };
  readonly rolling?: RollingRule;
  /** How many skills are trained; 0 for no budget. */
  readonly skills: number;
  /** How many of the numbers that can be trained are. */
  readonly trained?: number;
  /** Whether characters have a class, as well as an ancestry. */
  readonly classes?: boolean;
  /** A formula of how many languages a new character may know. It binds, whatever the standing of the rest. */
  readonly languages?: string;
  readonly money: number;
  readonly kits: Readonly<Record<string, readonly KitEntry[]>>;
}

/** One total for each attribute, of the highest `keep` of the dice. */
export interface RollingRule {
  readonly allowed: boolean;
  readonly count: number;
  readonly faces: number;
  readonly keep: number;
  /** A set with at most this sum may be rolled again. */
  readonly rerollUpTo: number;
}
