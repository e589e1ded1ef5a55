// Reads format 1. It runs on all that is loaded or imported, and until a GM has saved the result, a document can be
// stored half in each format. So each step acts only where it finds the old shape.

import { spelling } from "../rules/text/fold.ts";

type Stored = Record<string, unknown>;

interface OldChange extends Stored {
  row?: number;
  absorbed?: number;
  side?: number;
  heavyBlow?: string;
  used?: { name: string };
  award?: { xp: number };
}

interface OldUse {
  kind?: string;
  formula?: string;
  ignoreArmor?: boolean;
  magic?: boolean;
  free?: boolean;
  thrown?: Stored | null;
  resist?: Stored;
  against?: string;
  dcs?: unknown[];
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
  if (system.working)
    system.activation = { ...activation(system.working, system.title), ...(system.activation as Stored | undefined) };
  delete system.working;
  if (Array.isArray(system.rows)) system.rows = (system.rows as Stored[]).map(withPowerStrike);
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
      ? { kind: "applied", row, steps: absorbed ? [{ step: "armor", change: -absorbed, labels: [] }] : [] }
      : side !== undefined
        ? { kind: "cost", side, used: used?.name }
        : { kind: "action", member, distance, wounded, xp: award?.xp };
  return defined({ ...common, ...particular });
}

function activation(old: OldUse, name: unknown): Stored {
  const { kind, formula, ignoreArmor = false, magic = false, free = false, thrown, resist, against, dcs } = old;
  const rolled = { kind, to: "target", amount: { dice: formula, bonus: 0 }, ...(thrown && { thrown }) };
  const results =
    kind === "damage"
      ? [{ ...rolled, type: "physical", magic, ignoreArmor }]
      : kind === "heal"
        ? [{ ...rolled, free }]
        : [];
  return defined({ key: "", name, results, resist, against, dcs });
}

/** Its cost is among the card's changes already. */
function withPowerStrike({ powerDice, powerDamage, ...row }: Stored): Stored {
  if (!powerDice) return row;
  const key = "powerStrike";
  const result = defined({
    kind: "extraDamage",
    type: null,
    amount: { dice: powerDice, bonus: 0 },
    thrown: powerDamage ?? undefined,
  });
  const spent = { key, kind: "modifier", pool: "", cost: 0, burned: false, successes: 0 };
  return { ...row, activations: [{ key, name: "", when: "onHit", results: [result], spent: [spent] }] };
}

function defined(values: Stored): Stored {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}
