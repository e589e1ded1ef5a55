/** What Quick NPC builds from, and the switches that make an NPC weaker or stronger. */
export interface NpcRule {
  /** The highest Power Rank. */
  readonly ranks: number;
  /** What each switch adds to every score. */
  readonly tiers: Readonly<Record<string, number>>;
  readonly roles: Readonly<Record<string, RoleRule>>;
}

export interface RoleRule {
  readonly icon: string;
  /** Its tokens start Neutral, where those of other roles are Hostile. */
  readonly peaceful?: boolean;
  /** At Power Rank 1, in the order of the game's attributes. */
  readonly scores: readonly number[];
  /** What each further Power Rank adds to a score; the sum is rounded down. */
  readonly growth: Readonly<Record<string, number>>;
  /** How far each skill's rank lags behind the Power Rank. */
  readonly skills: Readonly<Record<string, number>>;
  readonly gear: readonly GearSlot[];
}

/** Items are named by their identifier in the system's compendia. */
export type GearSlot =
  /** The first, or any of them for the members of a group. */
  | { readonly oneOf: readonly string[]; readonly from?: number; readonly quantity?: number }
  /** One for each Power Rank; the last serves for the rest. */
  | { readonly byRank: readonly string[] }
  /** A part of the body, by the game's term for it, with its damage at each Power Rank. */
  | { readonly natural: string; readonly icon: string; readonly damage: readonly string[] };
