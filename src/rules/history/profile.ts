import type { HeldAbility } from "../abilities/ability.ts";
import type { Baseline, Effect } from "../creature/effects.ts";
import type { Lifetime } from "../creature/lifetime.ts";
import type { Skill } from "../creature/skills.ts";
import type { Ruleset } from "../games/ruleset.ts";
import type { Fortune } from "../tests/test.ts";

/** What the rules need to know of one of a creature's items. */
export interface HeldItem {
  readonly id: string;
  readonly name: string;
  /** It is 1 for a perk or a spell. */
  readonly quantity: number;
  readonly isPhysical: boolean;
  /** Whether it has a Damaged rating, as weapons and armor do. */
  readonly canBeDamaged?: boolean;
  /** Whether it is a part of the body, as a bite or a hide is. */
  readonly isNatural?: boolean;
  readonly isUnidentified?: boolean;
  readonly isCursed?: boolean;
  /** Whether a cursed item is packed in it, at any depth. */
  readonly holdsCursed?: boolean;
  readonly tags?: readonly string[];
  /** Its stored data, from which an Undo can make it again. */
  readonly source: () => Record<string, unknown>;
  /** All its abilities, whether or not they work where it is. */
  readonly abilities: readonly HeldAbility[];
}

/** A character or an NPC as a plain value: all of it that play does not change and that Undo does not restore. */
export interface Profile {
  /** Its UUID. */
  readonly id: string;
  readonly ruleset: Ruleset;
  readonly baseline: Baseline;
  /** The effects of its items and those that were made by hand. One whose time is up is among them. */
  readonly effects: readonly Effect[];
  /** The lifetimes that users have given to conditions that are switched on, if there are any. */
  readonly switches?: Readonly<Record<string, Lifetime>> | undefined;
  /** An effect's bonus is not among these, because it cannot be burned. */
  readonly storedScores: Readonly<Record<string, number>>;
  readonly skills: Readonly<Record<string, Skill>>;
  readonly fortune: Fortune | undefined;
  readonly isNpc: boolean;
  /** Whether any player owns it. */
  readonly hasPlayer: boolean;
  /** The game's abilities, and then those of its items that work where they are. */
  readonly abilities: readonly HeldAbility[];
  /** The abilities that have limited uses: those of its game, and those of all its items. */
  readonly limitedAbilities: readonly HeldAbility[];
  /** The best shield in use. */
  readonly shield: { readonly id: string; readonly rating: number } | null;
  /** The id of each weapon in hand. That of a stack is there twice. */
  readonly wielded: readonly string[];
  readonly item: (id: string) => HeldItem | undefined;
  /** The ids of the items and perks at hand that have a name, an identifier or a tag. Those in use come first. */
  readonly itemsCalled?: (wanted: string) => readonly string[];
  /** The size of the stack that an item with this stored data would join. */
  readonly quantityLike?: (source: object) => number;
  /** The ids of the stacks at hand of something that gets used up, by its name or its identifier. */
  readonly supplies: (wanted: string) => readonly string[];
}
