/** What Quick NPC builds from, and the switches that make an NPC weaker or stronger. */
export interface NpcRule {
  /** The highest rank that Quick NPC offers. */
  readonly ranks: number;
  /** What the game calls that rank. A Power Rank and a level are stored on the NPC; a threat only sets its figures. */
  readonly rankIs: "powerRank" | "level" | "threat";
  /** How far a score may differ between the members of a group, if not by 1. */
  readonly spread?: number;
  /** What each switch adds to every score. */
  readonly tiers: Readonly<Record<string, number>>;
  readonly roles: Readonly<Record<string, RoleRule>>;
}

export interface RoleRule {
  readonly icon: string;
  /** Its tokens start Neutral, where those of other roles are Hostile. */
  readonly peaceful?: boolean;
  /** At rank 1, in the order of the game's attributes. */
  readonly scores: readonly number[];
  /** What each further rank adds to a score; the sum is rounded down. */
  readonly growth: Readonly<Record<string, number>>;
  /** How far each skill's rank lags behind the NPC's. */
  readonly skills: Readonly<Record<string, number>>;
  /** Numbers that the game has typed in, each at rank 1 and for each further rank. */
  readonly entered?: Readonly<Record<string, readonly [first: number, further: number]>>;
  /** The stats that it is trained in. */
  readonly trained?: readonly string[];
  readonly gear: readonly GearSlot[];
}

/** Items are named by their identifier in the game's compendia. */
export type GearSlot =
  /** The first, or any of them for the members of a group. */
  | { readonly oneOf: readonly string[]; readonly from?: number; readonly quantity?: number }
  /** One for each rank; the last serves for the rest. */
  | { readonly byRank: readonly string[] }
  /** A part of the body, by the game's term for it, with its damage at each rank. */
  | { readonly natural: string; readonly icon: string; readonly damage: readonly string[] };
