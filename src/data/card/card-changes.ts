import * as v from "valibot";
import { ChangeResult } from "../../rules/creature/change.ts";
import { Appearance } from "./card-actors.ts";

const HitStep = v.object({
  step: v.picklist(["resisted", "block", "armor", "immune", "double", "half", "flat", "adjust"]),
  change: v.number(),
  labels: v.array(v.string()),
});

const Common = {
  ...ChangeResult.entries,
  /** Its id in the actor's history. */
  id: v.string(),
  actor: v.string(),
  undone: v.optional(v.boolean()),
  /** The names of the Active Effects that it gave. */
  effects: v.optional(v.array(v.string())),
  /** The conditions that it would have given, but for an immunity. */
  immune: v.optional(v.array(v.string())),
  /** It set off abilities, whose cards name it as their `cause`. */
  followed: v.optional(v.boolean()),
};

const ListedItem = v.looseObject({ _id: v.string(), name: v.string(), type: v.string() });
export type ListedItem = v.InferOutput<typeof ListedItem>;

/** One thing that a card did to an actor. They are only added and marked, so an index names one for good. */
export const CardChange = v.variant("kind", [
  /** What a side paid or staked, with the name of any item that it used up. */
  v.object({
    ...Common,
    kind: v.literal("cost"),
    side: v.number(),
    used: v.optional(v.string()),
    /** The key of the ability that it came with, if another result of the side's test would take it back. */
    ability: v.optional(v.string()),
  }),
  /** What a row did to its target, and the steps from the damage dealt to the damage taken. */
  v.object({
    ...Common,
    kind: v.literal("applied"),
    row: v.number(),
    steps: v.array(HitStep),
    /** Only where the row has no target. */
    recipient: v.optional(Appearance),
  }),
  /** Something done without dice. */
  v.object({
    ...Common,
    kind: v.literal("action"),
    /** Whose it was, on a card for a group: its members may be deleted, and need not share a game. */
    member: v.optional(v.object({ name: v.string(), ruleset: v.string() })),
    /** The XP that it gave. The award has the change's id in the actor's ledger. */
    xp: v.optional(v.number()),
    steps: v.optional(v.array(HitStep)),
    distance: v.optional(v.number()),
    /** The name of an item that it used up, and how many. */
    used: v.optional(v.string()),
    count: v.optional(v.number()),
    /** What went wrong for this member. */
    warnings: v.optional(v.array(v.string())),
    /** Whether the actor was wounded when it rested. */
    wounded: v.optional(v.boolean()),
    /** The ancestries and classes that arrived and left, with their perks. Undo needs all the data of those that left. */
    items: v.optional(v.object({ gained: v.array(ListedItem), lost: v.array(ListedItem) })),
  }),
]);
export type CardChange = v.InferOutput<typeof CardChange>;
export type ChangeOf<Kind extends CardChange["kind"]> = Extract<CardChange, { kind: Kind }>;

/** A change that has been made, and whose it was. */
export type ActorChange = ChangeResult & { id: string; actor: string };

/** An actor that a group's card leaves out, and why. */
export const Skipped = v.object({ actor: v.string(), name: v.string(), reason: v.string() });
export type Skipped = v.InferOutput<typeof Skipped>;

export interface WithChanges {
  changes: CardChange[];
}

/** What a message of any type has done to actors. */
export function changesOn({ type, system }: ChatMessage.Implementation): CardChange[] {
  // A module's type of message may have a field of the same name.
  return type.includes(".") ? [] : ((system as Partial<WithChanges>).changes ?? []);
}

/** The applications of a row that have not been undone. */
export function appliedIn({ changes }: WithChanges, row: number): ChangeOf<"applied">[] {
  return changes.filter((change) => change.kind === "applied").filter((each) => each.row === row && !each.undone);
}

/** What a side has paid or staked, and not got back. */
export function costsOf({ changes }: WithChanges, side: number): ChangeOf<"cost">[] {
  return changes.filter((change) => change.kind === "cost").filter((each) => each.side === side && !each.undone);
}
