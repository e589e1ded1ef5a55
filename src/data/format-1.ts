// Reads format 1. It runs on all that is loaded or imported, and until a GM has saved the result, a document can be
// stored half in each format. So each step acts only where it finds the old shape.

import { spelling } from "../rules/text/fold.ts";

type Stored = Record<string, unknown>;

interface OldChange extends Stored {
  row?: number;
  side?: number;
  heavyBlow?: string;
  used?: { name: string };
  award?: { xp: number };
}

/** Brings the `system` of an actor, an item or a card up to format 2, in place. */
export function migrateFormat1(system: Stored): void {
  if (system.format !== 1) return;
  system.format = 2;
  delete system.receipts;
  delete system.woundedBy;
  if (system.stamp === "") delete system.stamp;
  // Only what we ship is known to be a part of the body. A GM's own weapon had better be looted than lost.
  if ("damaged" in system) system.natural ??= system.starter === true && system.bulk === 0 && !system.price;
  if (system.working) system.use = { ...system.working, ...(system.use as Stored | undefined) };
  delete system.working;
  if (Array.isArray(system.changes)) system.changes = (system.changes as OldChange[]).map(cardChange);
}

/**
 * Takes a whole item, before its `system` is migrated. Format 1 told perks apart by name, so one that a GM made from a
 * copy of another still has that one's identifier, and would now pass for it.
 */
export function migratePerk({ type, name, system }: Stored): void {
  const stored = system as Stored | undefined;
  if (type !== "perk" || stored?.format !== 1 || typeof name !== "string") return;
  if (typeof stored.identifier === "string" && spelling(stored.identifier) !== spelling(name)) stored.identifier = "";
}

/** No actor's history has these, so they get no id, and no Undo. */
function cardChange(old: OldChange): Stored {
  if (old.kind) return old;
  const { actor, pools, scores, added, removed, undone, heavyBlow, row, absorbed = 0, side, used, award } = old;
  const { member, distance, wounded } = old;
  const common = { id: "", actor, pools, scores, added, removed, undone, heavy: heavyBlow ? true : undefined };
  const particular =
    row !== undefined
      ? { kind: "applied", row, absorbed }
      : side !== undefined
        ? { kind: "cost", side, used: used?.name }
        : { kind: "action", member, distance, wounded, xp: award?.xp };
  return Object.fromEntries(Object.entries({ ...common, ...particular }).filter(([, value]) => value !== undefined));
}
