import type { AdvancementRule } from "./advancement-rule.ts";
import type { CombatRule } from "./combat.ts";
import type { Range } from "./limits.ts";
import type { Burden } from "./load.ts";
import type { NpcRule } from "./npc-rule.ts";
import type { Mechanic, ModifierValue } from "./test.ts";

/** Where a rule comes from: the game's rule page, the rest of its site, our reading of it, or our stand-in for it. */
export type Standing = "rule" | "site" | "ruling" | "default";

/** One game: data, one dice mechanic, and a plain function wherever data would turn into a language. */
export interface Ruleset {
  readonly id: string;
  readonly mechanic: Mechanic;
  readonly attributes: Readonly<Record<string, AttributeRule>>;
  /** The range of a score, and the formula of its bonus in terms of `score`. */
  readonly scores: Range & { readonly initial: number; readonly bonus: string };
  readonly pools: Readonly<Record<string, PoolRule>>;
  readonly stats: Readonly<Record<string, NumberRule>>;
  readonly skills: Readonly<Record<string, SkillRule>>;
  /** What each rank adds to a test, starting with untrained. */
  readonly training: readonly number[];
  readonly conditions: Readonly<Record<string, ConditionRule>>;
  /** Each point by which the pool is below 0 is one level. */
  readonly fatigue?: { readonly pool: string; readonly levels: readonly Influence[] };
  readonly load: LoadRule;
  /** What wearing each kind of armor does, besides its rating. */
  readonly armor: Readonly<Record<string, Influence>>;
  readonly harm: HarmRule;
  readonly combat?: CombatRule;
  /** The pool that pays for spells, and a formula for how many can be memorised. */
  readonly magic?: { readonly pool: string; readonly memorised?: string };
  readonly spends: Readonly<Record<string, SpendRule>>;
  /** Whether only one pool may alter any one roll. */
  readonly onePoolPerRoll: boolean;
  /** For a pool that is empty, the attribute whose score may pay in its place, for good. */
  readonly burns: Readonly<Record<string, string>>;
  readonly uses: Readonly<Record<string, UseRule>>;
  /** For each kind of rest, a formula of what each pool regains. */
  readonly rests: Readonly<Record<string, Readonly<Record<string, string>>>>;
  /** `bonus` is a formula, and so is each of the tie-breaks. */
  readonly initiative: { readonly dice: string; readonly bonus: string; readonly ties: readonly string[] };
  readonly difficulties: readonly number[];
  readonly creation: CreationRule;
  readonly advancement?: AdvancementRule;
  readonly npcs?: NpcRule;
  readonly realms: readonly string[];
}

/** In a formula, `name` is the score and `abbreviation` the bonus. */
export interface AttributeRule {
  readonly name: string;
  readonly abbreviation: string;
}

export interface NumberRule {
  readonly formula: string;
  readonly standing: Standing;
  /** The lowest result, if not 0. */
  readonly least?: number;
  readonly unit?: string;
}

/** The formula gives the pool's maximum. */
export interface PoolRule extends NumberRule {
  readonly refills?: "gameSession" | "round";
}

export interface SkillRule {
  readonly attributes: readonly string[];
  /** Whether the sheet offers a note, for what the skill covers. */
  readonly noted?: boolean;
  /** The skills suggested to an opponent in a contest; the same skill, if absent. */
  readonly opposedBy?: readonly string[];
}

/** What a condition, a level of Fatigue or load, or a suit of armor does to its bearer. */
export interface Influence {
  readonly tests?: readonly TestInfluence[];
  readonly numbers?: Readonly<Record<string, NumberChange>>;
  readonly implies?: readonly string[];
}

export interface TestInfluence {
  readonly value: ModifierValue;
  /** Attribute and skill keys; all tests if absent. */
  readonly on?: readonly string[];
  /** Offered as a switch that starts off, since only the table knows when it applies. */
  readonly optional?: boolean;
}

/** Applied in this order, across all influences. */
export interface NumberChange {
  readonly add?: number;
  readonly halve?: "up" | "down";
  readonly set?: number;
}

export interface ConditionRule extends Influence {
  readonly icon: string;
  readonly standing: Standing;
  /** Follows by itself while Health is at or under this share of its maximum. */
  readonly healthShare?: number;
  /** Dice of damage at the start of each of the bearer's turns. */
  readonly turnDamage?: string;
}

export interface LoadRule {
  /** Each level starts above a multiple of the `capacity` stat. */
  readonly levels: readonly (Influence & { readonly above: number })[];
  /** What one piece's Bulk is multiplied by. */
  readonly factor: (item: Burden, place: { worn: boolean; packed: boolean }) => number;
}

export interface HarmRule {
  /** The condition given by damage above the `woundThreshold` stat. */
  readonly wound?: string;
  /** The rest whose card offers to remove that condition. */
  readonly mendedBy?: string;
  /** The condition that comes with 0 Health, and goes with healing. */
  readonly down?: string;
}

/** A way to alter a test by paying from a pool. */
export type SpendRule = { readonly pool: string; readonly cost: number } & (
  | { readonly kind: "reroll" }
  | { readonly kind: "successes"; readonly amount: number }
  | {
      readonly kind: "modifier";
      readonly value: ModifierValue;
      readonly on: readonly string[];
      readonly except: readonly string[];
    }
);

/** A use of a pool outside a test. */
export interface UseRule {
  readonly pool: string;
  readonly cost: Range;
  readonly icon: string;
  readonly restores?: Readonly<Record<string, number>>;
}

export interface CreationRule {
  readonly standing: Standing;
  readonly points: number;
  readonly scores: Range;
  readonly skills: number;
  readonly money: number;
  readonly kits: Readonly<Record<string, readonly KitEntry[]>>;
}

/** An entry of the equipment compendium, by its identifier. */
export interface KitEntry {
  readonly identifier: string;
  readonly quantity?: number;
  readonly equipped?: boolean;
}
