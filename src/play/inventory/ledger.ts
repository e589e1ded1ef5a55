// Foundry has no transaction. So a transfer is first noted on the giver, then delivered, then removed, and each of those
// writes carries its stamp. From the note and the stamps any client can tell what is left to do. The note is on the
// giver because only its owners can write there: a forged one can cost nobody else anything.
import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Holder } from "../../data/types.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { Refusal } from "../commands/refusal.ts";
import { physicalItems } from "./holders.ts";

/** The id of a stack, or null for the actor's money. */
const Pocket = v.nullable(v.string());
const Note = v.object({
  id: v.string(),
  from: v.string(),
  to: v.string(),
  /** The user whose client carries it out. */
  by: v.string(),
  lines: v.array(v.object({ out: Pocket, into: Pocket, amount: v.pipe(v.number(), v.safeInteger(), v.minValue(0)) })),
});

export type Note = v.InferOutput<typeof Note>;
export type Line = Note["lines"][number];

/** An unlinked token and a duplicate inherit the flags of their original, whose note is not theirs. */
export function noteOn(actor: Actor.Implementation): Note | null {
  const note = flagOf(actor, "transfer");
  return v.is(Note, note) && note.from === actor.uuid ? note : null;
}

export function stampOf({ id, from }: Pick<Note, "id" | "from">): string {
  return `${id} ${from}`;
}

export function stampOn(actor: Actor.Implementation | null, pocket: string | null): unknown {
  if (pocket === null) return actor && flagOf(actor, "stamp");
  const item = actor?.items.get(pocket);
  return item?.isPhysical() ? item.system.stamp : undefined;
}

export function stampsOn(actor: Holder): Set<unknown> {
  return new Set([stampOn(actor, null), ...physicalItems(actor).map(({ system }) => system.stamp)]);
}

export function arrived(note: Note): Line[] {
  const receiver = actorAt(note.to);
  return note.lines.filter(({ into }) => stampOn(receiver, into) === stampOf(note));
}

/** What the receiver has and the giver still has too. */
export function owed(giver: Holder, note: Note): Line[] {
  return arrived(note).filter(
    ({ out }) => (out === null || giver.items.has(out)) && stampOn(giver, out) !== stampOf(note),
  );
}

export function total(lines: readonly Line[]): number {
  return lines.reduce((sum, { amount }) => sum + amount, 0);
}

export function writeFlags(
  actor: Holder,
  flags: { transfer?: Note | null; stamp?: unknown },
  money?: number,
): Promise<void> {
  const changes = { flags: { [SYSTEM_ID]: flags }, ...(money !== undefined && { system: { money } }) };
  return tried(() => actor.update(changes as Actor.UpdateData));
}

/** Removes from the giver whatever has arrived, and then the note. What never arrived simply stays. */
export async function settle(giver: Holder, note: Note): Promise<void> {
  const stamp = stampOf(note);
  const smaller: Item.UpdateData[] = [];
  const gone: string[] = [];
  for (const { out, amount } of owed(giver, note)) {
    const item = giver.items.get(out ?? "");
    if (!item?.isPhysical()) continue;
    if (item.system.quantity <= amount) gone.push(item.id ?? "");
    else smaller.push({ _id: item.id, system: { quantity: item.system.quantity - amount, stamp } });
  }
  await tried(() => giver.updateEmbeddedDocuments("Item", smaller));
  await tried(() => giver.deleteEmbeddedDocuments("Item", gone));
  const left = owed(giver, note);
  if (left.some(({ out }) => out !== null)) return;
  if (left.length === 0) await writeFlags(giver, { transfer: null });
  else await writeFlags(giver, { transfer: null, stamp }, Math.max(giver.system.money - total(left), 0));
}

/** Finishes any interrupted transfer from or to these actors, whose stamps the next change might wipe out. */
export async function finishTransfers(...actors: Holder[]): Promise<void> {
  for (const actor of actors) {
    const stamps = stampsOn(actor);
    const senders = new Set(
      [...stamps].map((stamp) => (typeof stamp === "string" && stamp.split(" ")[1]) || actor.uuid),
    );
    for (const giver of [...senders.add(actor.uuid)].map(actorAt)) {
      const note = giver && noteOn(giver);
      if (!note || !giver.isHolder() || (giver !== actor && !stamps.has(stampOf(note)))) continue;
      if (!giver.isOwner) throw new Refusal("needsGm");
      await settle(giver, note);
      if (noteOn(giver)) throw new Refusal("notSaved");
    }
  }
}

/** A write may reject, do nothing or do a part. Only the documents tell which, so callers look at those. */
export async function tried(write: () => Promise<unknown>): Promise<void> {
  await write().catch(console.warn);
}

function flagOf(actor: Actor.Implementation, key: string): unknown {
  return foundry.utils.getProperty(actor.flags, `${SYSTEM_ID}.${key}`);
}
