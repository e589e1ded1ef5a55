import type { ActorChange } from "./card-actors.ts";

/** One thing that a card did to an actor. Entries are only added and marked, so an index names one for good. */
export interface CardChange extends ActorChange {
  /** Whose it was, on a card for a group: its members may be deleted, and need not share a game. */
  member?: { name: string; ruleset: string };
  /** The entry that it made in the actor's XP ledger. */
  award?: { id: string; xp: number };
  /** The side whose cost it was. */
  side?: number;
  /** The row whose damage or healing it was, and how much of that armor stopped. */
  row?: number;
  absorbed?: number;
  /** The item of which one was used up, with its data, since its stack may be gone by the time of an Undo. */
  used?: { id: string; name: string; source: object };
  /** The distance of a move. */
  distance?: number;
  /** Counts towards the round's limit on attacks. */
  attack?: boolean;
  /** When it happened, by the actor's own clocks. */
  round?: string | null;
  gameSession?: number;
  /** Whether the actor was wounded then. */
  wounded?: boolean;
  undone?: boolean;
}

/** An actor that a group's card leaves out, and why. */
export interface Skipped {
  actor: string;
  name: string;
  reason: string;
}

export interface Ledger {
  changes: CardChange[];
}

/** What a message of any type has on record. */
export function changesOn({ system }: ChatMessage.Implementation): CardChange[] {
  const { changes } = system as Partial<Ledger>;
  return Array.isArray(changes) ? changes : [];
}

/** The applications of a row that have not been undone. */
export function appliedIn({ changes }: Ledger, row: number): CardChange[] {
  return changes.filter((entry) => entry.row === row && !entry.undone);
}
