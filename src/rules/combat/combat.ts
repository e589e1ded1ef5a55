import { judgeContest } from "../tests/contest.ts";
import type { Mechanic, Test } from "../tests/test.ts";

export const COMBAT_ACTIONS = ["strike", "defence", "spell"] as const;
export type CombatAction = (typeof COMBAT_ACTIONS)[number];

export function isCombatAction(name: string): name is CombatAction {
  return COMBAT_ACTIONS.some((each) => each === name);
}

export interface CombatRule {
  /** A skill or an attribute, as are the next two. */
  readonly attackSkill: string;
  readonly rangedSkill?: string;
  readonly unarmedSkill?: string;
  /** The compendium's weapons, by identifier, that have a skill of their own. */
  readonly weaponSkills?: Readonly<Record<string, readonly string[]>>;
  /** The stats of which an attack must meet one; the first, unless it names another. */
  readonly against?: readonly string[];
  /** The Health that a miss costs its target, unless the weapon says otherwise. */
  readonly missDamage?: number;
  readonly unarmedDice: string;
  /** Formulas. */
  readonly damageBonus: { readonly melee: string; readonly ranged: string };
  readonly longRange?: number;
  /** Modifiers to an attack: in melee with an ally opposite, and at a target that walls hide in part or in full. */
  readonly flanking?: number;
  readonly cover?: number;
  readonly fullCover?: number;
  /** With none, every Strike is a plain test. */
  readonly defences: Readonly<Record<string, DefenceRule>>;
  readonly actions?: { readonly pool: string; readonly costs: Readonly<Partial<Record<CombatAction, number>>> };
  readonly attacksPerRound?: number;
  /** More damage for a melee Strike, bought once. */
  readonly powerStrike?: { readonly pool: string; readonly cost: number; readonly dice: string };
  /** The condition that heavy damage ends, and the skill or attribute that keeps it. `dc` is a formula. */
  readonly concentration?: { readonly condition: string; readonly skill: string; readonly dc?: string };
  /** Which steps of a fight the system carries out by itself. */
  readonly automation: Readonly<Partial<Record<Automation, boolean>>>;
}

export type Automation =
  "defences" | "npcDefence" | "actionPoints" | "concentration" | "burning" | "defeat" | "sharedInitiative" | "saves";

export interface DefenceRule {
  readonly skill: string;
  readonly meleeOnly?: boolean;
  /** Needs a shield. Winning with it lessens a good attack by the shield's rating, and does not avoid it. */
  readonly blocks?: boolean;
}

export interface Defence {
  readonly key: string;
  readonly rule: DefenceRule;
  readonly suggested: boolean;
}

export type StrikeResult = "hit" | "blocked" | "miss";

/** The defences that are possible. A block is not suggested where the same skill could avoid the blow altogether. */
export function defencesAgainst(
  combat: CombatRule,
  { ranged, shield }: { ranged: boolean; shield: boolean },
): Defence[] {
  const possible = Object.entries(combat.defences).filter(
    ([, { meleeOnly, blocks }]) => !(meleeOnly && ranged) && !(blocks && !shield),
  );
  return possible.map(([key, rule]) => ({
    key,
    rule,
    suggested: !rule.blocks || !possible.some(([, other]) => other.skill === rule.skill && !other.blocks),
  }));
}

export function judgeStrike(mechanic: Mechanic, attack: Test, defence: Test | null, blocks: boolean): StrikeResult {
  if (!mechanic.outcome(attack).passed) return "miss";
  if (!defence || judgeContest(mechanic, attack, defence, "starter").winner === "starter") return "hit";
  return blocks ? "blocked" : "miss";
}
