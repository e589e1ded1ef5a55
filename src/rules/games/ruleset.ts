import type { AbilitySource } from "../abilities/ability.ts";
import type { AdvancementRule } from "../advancement/advancement-rule.ts";
import type { CombatRule } from "../combat/combat.ts";
import type { CreationRule } from "../advancement/creation-rule.ts";
import type { OriginType } from "../advancement/origins.ts";
import type { Range } from "../limits.ts";
import type { NpcRule } from "../npcs/npc-rule.ts";
import type { Fortune, Mechanic, ModifierValue } from "../tests/test.ts";

/** Where a rule comes from: the game's rule page, the rest of its site, our reading of it, or our stand-in for it. */
export type Standing = "rule" | "site" | "ruling" | "default";

/** One game: plain data, and one dice mechanic. */
export interface Ruleset {
  readonly id: string;
  readonly mechanic: Mechanic;
  /** For a mechanic that rolls over a DC. */
  readonly check?: CheckRule;
  readonly attributes: Readonly<Record<string, AttributeRule>>;
  /** Attributes that are never stored: each is the sum of those that name it as their `group`. */
  readonly groups?: Readonly<Record<string, AttributeRule>>;
  /** The range of a score, the formula of its bonus in terms of `score`, and the score that forbids acting unassisted. */
  readonly scores: Range & { readonly initial: number; readonly bonus: string; readonly forbidsAt?: number };
  /** A formula reads it as `level`. */
  readonly levels?: Range;
  /** In a formula, each of these keys is 1 for a creature of that size, and otherwise 0. */
  readonly sizes?: { readonly keys: readonly string[]; readonly initial: string };
  /** Faces that are critical. A character has as many as its `luckyNumbers` and `unluckyNumbers` stats say. */
  readonly fortune?: { readonly faces: number; readonly npc: Fortune };
  readonly pools: Readonly<Record<string, PoolRule>>;
  readonly stats: Readonly<Record<string, NumberRule>>;
  readonly skills: Readonly<Record<string, SkillRule>>;
  /**
   * In a game whose stat blocks print a target number for each skill, those that only NPCs have. One may be printed in
   * place of an attribute, which the NPC then lacks.
   */
  readonly npcSkills?: Readonly<Record<string, SkillRule & { readonly replaces?: string }>>;
  /** What each rank adds to a test, starting with untrained. */
  readonly training: readonly number[];
  readonly conditions: Readonly<Record<string, ConditionRule>>;
  /** Each point by which the pool is below 0 is one level. */
  readonly fatigue?: { readonly pool: string; readonly levels: readonly Influence[] };
  readonly load: LoadRule;
  /** What wearing each kind of armor does, besides its rating. */
  readonly armor: Readonly<Record<string, Influence>>;
  readonly harm: HarmRule;
  /** In lower case. `physical` is always among them. */
  readonly damageTypes: readonly string[];
  readonly combat?: CombatRule;
  /** The pool that pays for spells, and a formula for how many can be memorised. */
  readonly magic?: { readonly pool: string; readonly memorised?: string };
  /** Where each spell names its own pool instead, the one that a new spell starts with. */
  readonly usualSpellPool?: string;
  /** Armor counts in full against magic. Otherwise only warding armor does, by half. */
  readonly armorStopsMagic?: boolean;
  readonly spends: Readonly<Record<string, SpendRule>>;
  /** Whether only one pool may alter any one roll. */
  readonly onePoolPerRoll: boolean;
  /** For a pool that is empty, the attribute whose score may pay in its place, for good. */
  readonly burns: Readonly<Record<string, string>>;
  readonly uses: Readonly<Record<string, UseRule>>;
  /** The abilities that every creature has. One with no name is called by the game's term `action.<id>`. */
  readonly commonActions?: readonly AbilitySource[];
  /** For each kind of rest, a formula of what each pool regains. */
  readonly rests: Readonly<Record<string, Readonly<Record<string, string>>>>;
  /** The rests whose gains are for each hour. */
  readonly hourly?: readonly string[];
  readonly time: TimeRule;
  /** Ways to move that take an action. A turn has one kind, once unless it `repeats`. The formula gives the distance. */
  readonly moves?: Readonly<Record<string, NumberRule & { readonly repeats?: boolean }>>;
  /** `bonus` is a formula, and so is each of the tie-breaks. */
  readonly initiative: {
    readonly dice: string;
    readonly bonus: string;
    readonly ties: readonly string[];
    /** One roll serves all tokens of a disposition. */
    readonly bySide?: boolean;
  };
  /** What the dialog offers: modifiers, or DCs where the mechanic rolls over one. */
  readonly difficulties: readonly number[];
  readonly creation: CreationRule;
  readonly advancement?: AdvancementRule;
  readonly npcs?: NpcRule;
  readonly realms: readonly string[];
  /** The standing of whatever has none of its own, by its path in here. The longest path that fits decides. */
  readonly standings: Readonly<Record<string, Standing>>;
}

export interface TimeRule {
  /** In seconds. */
  readonly round: number;
  /** The hours of each rest that is not taken by the hour. */
  readonly rests: Readonly<Record<string, number>>;
  /** A March's hours and kilometres, and the rest that ends each day of a journey. */
  readonly march?: { readonly hours: number; readonly distance: number; readonly night: string };
}

export interface CheckRule {
  readonly count: number;
  readonly faces: number;
  /** How many more dice a boon or a bane throws. */
  readonly edgeDice: number;
  /** A formula of the total that a test with Aptitude is rerolled to reach. */
  readonly aptitude?: string;
  /** Whether an attribute's roll may be called a saving throw. */
  readonly saves?: boolean;
}

/** In a formula, `name` is the score and `abbreviation` the bonus. */
export interface AttributeRule {
  readonly name: string;
  readonly abbreviation: string;
  readonly group?: string;
}

export interface NumberRule {
  readonly formula: string;
  readonly standing: Standing;
  /** The lowest result, if not 0. */
  readonly least?: number;
  readonly unit?: string;
  /** Typed in on every sheet; the formula is only where it starts. */
  readonly entered?: boolean;
  /** A formula that is added for a creature trained in this number. */
  readonly trained?: string;
  /** The origin that may give a formula in place of this one, and the one that may add to it. */
  readonly setBy?: OriginType;
  readonly addedBy?: OriginType;
}

/** The formula gives the pool's maximum. */
export interface PoolRule extends NumberRule {
  readonly refills?: "gameSession" | "round";
  /** Starts at 0 and counts up. In a formula, its key is its present value and not its maximum. */
  readonly counter?: boolean;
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
  readonly skillsOnly?: boolean;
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
  /** It ends when its bearer leaves a combat, or rests. */
  readonly endsWithCombat?: boolean;
  /** Above 0, it has a value that stacks up to this. A formula names the value by the condition's key. */
  readonly most?: number;
  /** Each point of its value takes a point of damage in place of Health. */
  readonly soaks?: boolean;
  /** Its bearer is glad of it, so an ability that gives it is meant for friends. */
  readonly helps?: boolean;
  /** Its bearer can take no action, make no defence and not react. */
  readonly disables?: boolean;
  readonly attackers?: readonly AttackerInfluence[];
  /** Dice of damage at the start of each of the bearer's turns. */
  readonly turnDamage?: string;
  /** Physical, if absent. */
  readonly turnDamageType?: string;
  /** What its bearer has for as long as it lasts. */
  readonly abilities?: readonly AbilitySource[];
}

/** What a condition does to the Strikes against its bearer. */
export interface AttackerInfluence {
  readonly value: ModifierValue;
  /** All Strikes, if absent. */
  readonly only?: "melee" | "ranged";
}

export interface LoadRule {
  /** Each level starts above a multiple of the `capacity` stat. */
  readonly levels: readonly (Influence & { readonly above: number })[];
  /** What Bulk is multiplied by: for a suit of armor on and off, a backpack that is worn, and anything in a container. */
  readonly factors: Readonly<Record<"wornSuit" | "carriedSuit" | "wornPack" | "packed", number>>;
}

export interface HarmRule {
  /** The condition given by damage above the `woundThreshold` stat. */
  readonly wound?: string;
  /** The rest whose card offers to remove that condition. */
  readonly mendedBy?: string;
  /** The condition that comes with 0 Health, and goes with healing. */
  readonly down?: string;
  /** Whether damage that leaves no Health gives the condition `dying`, which goes with healing or death. */
  readonly dying?: boolean;
  /** The counter that takes the damage beyond 0 Health, and what each of its points adds to tests of skills. */
  readonly overflow?: { readonly pool: string; readonly penalty: number };
  /** What being healed costs, unless the source pays. */
  readonly healing?: { readonly pool: string; readonly cost: number };
  readonly saves?: Readonly<Record<string, SaveRule>>;
}

/** A test that a creature at 0 Health must pass, or gain a condition. */
export interface SaveRule {
  /** An attribute or a skill. */
  readonly attribute: string;
  /** Formulas: the DC where the mechanic rolls over one, and otherwise a modifier. */
  readonly dc?: string;
  readonly modifier?: string;
  /** Part of the Dying rule: due only while that is on, and the creature is dying. */
  readonly whileDying?: boolean;
  readonly condition: string;
  /** The condition that a pass gives, where one pass is enough. It ends with the next change of Health. */
  readonly spares?: string;
  readonly when: "turn" | "combatEnd";
}

export interface Price {
  readonly pool: string;
  /** The attribute whose score always pays for this, for good, whatever is in the pool. */
  readonly burn?: string;
}

/** A way to alter a test by paying from a pool. */
export type SpendRule = Price & {
  readonly cost: number;
  /** Attribute and skill keys; all tests if absent. */
  readonly on?: readonly string[];
  readonly except?: readonly string[];
  readonly skillsOnly?: boolean;
} & (
    | { readonly kind: "reroll"; readonly notCritical?: boolean }
    /** Makes a critical failure an ordinary roll. */
    | { readonly kind: "pardon" }
    | { readonly kind: "successes"; readonly amount: number }
    | {
        readonly kind: "modifier";
        readonly value: ModifierValue;
        /** What it gives if the test has that value already. */
        readonly instead?: number;
        readonly beforeOnly?: boolean;
      }
  );

/** A use of a pool outside a test. */
export interface UseRule extends Price {
  readonly cost: Range;
  readonly icon: string;
  readonly restores?: Readonly<Record<string, number>>;
  readonly removes?: string;
  /** The GM allows or refuses it. */
  readonly needsRuling?: boolean;
  /** The movement that it buys. */
  readonly distance?: number;
}

/** An item or a spell of the game's compendia, by its identifier. */
export interface KitEntry {
  readonly identifier: string;
  readonly quantity?: number;
  readonly equipped?: boolean;
}
