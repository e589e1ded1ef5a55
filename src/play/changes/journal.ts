import * as v from "valibot";
import { deletionOf } from "../../compat/deletion.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import { isNewer } from "../../data/format.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { openHooks } from "../base/hooks.ts";
import { isOfDerivedStatus, syncDerivedStatusesSoon } from "./derived-statuses.ts";
import { isGain, withLaterChanges, withValuesBefore } from "./later-changes.ts";
import { catchingUp, servingTabOf } from "./serving-tab.ts";
import {
  actorUuidOf,
  documentAt,
  isDue,
  reverseOf,
  sendWrites,
  uuidOf,
  Write,
  writeTo,
  type AnyDocument,
} from "./writes.ts";

// Foundry has no transactions. So an action's first write carries a journal of all the others, and the journal is
// cleared when they are stored. If the acting client drops out in between, another client reads it and finishes.

const Journal = v.object({
  id: v.string(),
  /** The document that carries it. An unlinked token and a duplicate inherit flags that are not their own. */
  on: v.string(),
  /** The user whose client carries it out. */
  by: v.string(),
  /** Their tab, if they have several, and an id for this attempt, which names the flag that it is stored in. */
  from: v.optional(v.object({ tab: v.string(), attempt: v.string() })),
  writes: v.array(Write),
  /** For an exchange of goods or money, the writes that correct its receipts if it has to be cancelled. */
  ifCancelled: v.optional(v.array(Write), []),
});
export type Journal = v.InferOutput<typeof Journal>;

const CARRIERS = ["ChatMessage", "Actor", "Combat", "User"] as const;

/** The UUIDs of the documents that may carry a journal, so that no command has to search the chat log. */
const carriers = new Set<string>();

/** Whether the journal of each attempt by a GM's tab arrived while that tab was serving. Every client finds the same. */
const arrivedInTime = new Map<string, boolean>();

/** Keeps track of the open journals, and calls back whenever it finds one. */
export function watchJournals(onFound: () => void): void {
  const note = ({ uuid, _source }: Pick<AnyDocument, "uuid" | "_source">): void => {
    if (journalTexts(_source).length === 0) return;
    carriers.add(uuid);
    onFound();
  };
  for (const type of CARRIERS) for (const action of ["create", "update"]) openHooks().on(`${action}${type}`, note);
  Hooks.on("updateUser", ({ _source }) => judgeArrivals(_source));
  for (const { from } of game.users.contents.flatMap(({ _source }) => journalsIn(_source)))
    if (from) arrivedInTime.set(from.attempt, true);
  for (const each of [...game.messages, ...game.actors, ...game.combats, ...game.users]) note(each);
  // This reads each token's source, since asking for its actor would build one.
  for (const { uuid, actorId, _source } of game.scenes.contents.flatMap(({ tokens }) => tokens.contents)) {
    note({ uuid: `${uuid}.Actor.${actorId}`, _source: _source.delta ?? {} });
  }
}

/** The journals of the actions that are under way or were cut off. */
export function openJournals(): Journal[] {
  return [...carriers].flatMap((uuid) => {
    const carrier = documentAt(uuid);
    const open = journalsIn(carrier?._source).filter(
      ({ on, writes, ifCancelled }) =>
        carrier && on === uuid && mayCarry(writeTo(carrier, "update"), [...writes, ...ifCancelled]),
    );
    if (open.length === 0) carriers.delete(uuid);
    return open;
  });
}

/** A journal is stored as text, because Foundry would merge an object with the last one, and split its keys at dots. */
function journalTexts(source: object | undefined): unknown[] {
  const flags = (foundry.utils.getProperty(source ?? {}, `flags.${SYSTEM_ID}`) ?? {}) as Record<string, unknown>;
  return Object.keys(flags).flatMap((key) => (key.startsWith("journal") && flags[key]) || []);
}

function journalsIn(source: object | undefined): Journal[] {
  return journalTexts(source).flatMap((text) => {
    const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), Journal), text);
    return success ? [output] : [];
  });
}

function flagFor({ from }: Journal): string {
  return `journal${from?.attempt ?? ""}`;
}

function isOpen(journal: Journal): boolean {
  return Boolean(flagOf(documentAt(journal.on)?._source, flagFor(journal)));
}

function judgeArrivals(user: object): void {
  for (const { from } of journalsIn(user))
    if (from && !arrivedInTime.has(from.attempt)) arrivedInTime.set(from.attempt, from.tab === servingTabOf(user));
}

/** Whether it came from a GM's tab that another had taken over from: see `serving-tab.ts`. */
export function isVoid({ from }: Journal): boolean {
  return from !== undefined && arrivedInTime.get(from.attempt) === false;
}

export function withJournal(write: Write, journal: Journal): Write {
  return withFlags(write, { [flagFor(journal)]: JSON.stringify(journal) });
}

/** A journal has the rights of its card's author, so a card that gets a new author loses any journal that it had. */
export function withoutOldJournal(write: Write): Write {
  return write.action === "update" && "author" in write.data ? withFlags(write, { journal: null }) : write;
}

/**
 * Adds the action's stamp to a write to an actor or an item. A document that has the stamp has had that write, whatever
 * became of it since. The stamps that an open journal may still look for are kept.
 */
export function stamped(write: Write, id: string): Write {
  if (write.action === "create" || (write.type !== "Actor" && write.type !== "Item")) return write;
  const uuid = uuidOf(write);
  const kept = openJournals().flatMap((journal) => (hasStamp(uuid, journal.id) ? [journal.id] : []));
  return withFlags(write, { actions: [...kept, id].map((each) => stampFor(uuid, each)) });
}

/** The writes that are still to be made. */
export function writesLeft(journal: Journal): Write[] {
  if (isVoid(journal)) return [];
  const writes = isCancelled(journal) ? journal.ifCancelled : journal.writes;
  return writes.filter((write) => !isStamped(write, journal.id) && isDue(withLaterChanges(write)));
}

/** An exchange is cancelled if an actor that was to receive something is deleted before the others have been changed. */
export function isCancelled({ id, writes, ifCancelled }: Journal): boolean {
  if (ifCancelled.length === 0) return false;
  const ofActors = writes.filter((write) => actorUuidOf(write) !== undefined);
  const isGone = (write: Write): boolean => !actorAt(actorUuidOf(write));
  const isMade = (write: Write): boolean => isStamped(write, id) || (write.action !== "update" && !isDue(write));
  return (
    ofActors.some((write) => isGone(write) && isGain(write)) &&
    ofActors.every((write) => isGone(write) || !isMade(write))
  );
}

/**
 * Stores writes in two trips. An actor's own update waits for its items and effects, since its stamp says that they are
 * done, and a token waits for its actor. Nothing waits for a derived status, which is worked out again afterwards.
 * `isFinished` is asked before each trip.
 */
export async function storeInOrder(
  writes: readonly Write[],
  id: string,
  isFinished?: () => Promise<boolean>,
): Promise<Stored> {
  const first = writes.filter((write) => !isLast(write) && !isOfDerivedStatus(write));
  const waits = (write: Write): boolean =>
    isLast(write) && (write.type === "Token" || first.some((other) => actorUuidOf(other) === uuidOf(write)));
  const reversals: Write[] = [];
  for (const batch of [writes.filter((write) => !waits(write)), writes.filter(waits)]) {
    // Another client may be finishing the same journal.
    if (await isFinished?.()) break;
    const stored = await store(
      batch.filter((write) => !isStamped(write, id)),
      id,
    );
    reversals.push(...stored.reversals);
    if (!stored.isWhole) return { isWhole: false, reversals };
  }
  return { isWhole: true, reversals };
}

/** Gives a function that says whether a GM's other tab has finished a journal since. */
export function watchFor(journal: Journal): () => Promise<boolean> {
  const catchUp = catchingUp();
  return async () => {
    if (journal.from) await catchUp();
    return journal.from !== undefined && !isOpen(journal);
  };
}

export interface Stored {
  readonly isWhole: boolean;
  /** The writes that would take back what was stored. */
  readonly reversals: Write[];
}

/** Stores writes in one trip, and keeps what others have changed since they were planned. */
export async function store(planned: readonly Write[], id: string): Promise<Stored> {
  const due = planned.map(withLaterChanges).filter(isDue);
  const pairs = due.map((write) => ({ write, reversal: reverseOf(write) }));
  const failed = await sendWrites(due, id);
  const reversals = pairs.flatMap(({ write, reversal }) => (failed.includes(write) ? [] : withValuesBefore(reversal)));
  return { isWhole: failed.length === 0, reversals };
}

/** Whether a write may have to wait for others: see `storeInOrder`. */
export function isLast({ type, action }: Write): boolean {
  return type === "Token" || (type === "Actor" && action === "update");
}

export async function closeJournal(journal: Journal): Promise<void> {
  const { id, on, from } = journal;
  const carrier = documentAt(on);
  const flags = { [SYSTEM_ID]: from ? deletionOf(flagFor(journal)) : { journal: null } };
  if (carrier && isOpen(journal)) await sendWrites([writeTo(carrier, "update", { flags })], id);
}

/** Finishes what other actions left undone, as far as this user may write it. Call it from the queue. */
export async function finishJournals(wanted: (journal: Journal) => boolean = () => true): Promise<void> {
  if (isNewer()) return;
  for (const journal of openJournals().filter(wanted)) {
    const left = writesLeft(journal);
    const mine = left.filter((write) => mayWrite(game.user, write));
    const isWhole = (await storeInOrder(mine, journal.id, watchFor(journal))).isWhole && mine.length === left.length;
    const ofIcons = journal.writes.filter(isOfDerivedStatus);
    if (ofIcons.length > 0) syncDerivedStatusesSoon(ofIcons.map((write) => actorAt(actorUuidOf(write))));
    if (isWhole && documentAt(journal.on)?.testUserPermission(game.user, "OWNER")) await closeJournal(journal);
  }
}

/** Whoever can edit a document can forge its journal, which therefore may do only what they could do themselves. */
export function mayCarry(carrier: Write, writes: readonly Write[]): boolean {
  // Players can write neither a combat's flags nor a GM's.
  if (carrier.type === "Combat") return true;
  if (carrier.type === "User") return game.users.get(carrier.id)?.isGM === true;
  if (carrier.type === "Actor")
    return writes.every((write) => actorUuidOf(write) === uuidOf(carrier) && write.type !== "Actor");
  const id = carrier.data.author ?? game.messages.get(carrier.id)?.author?.id;
  const author = game.users.find((user) => user.id === id);
  return author !== undefined && writes.every((write) => mayWrite(author, write));
}

function mayWrite(user: User.Implementation, write: Write): boolean {
  if (user.isGM) return true;
  const data = foundry.utils.expandObject(write.data) as Write["data"];
  const keys = Object.keys(data);
  // Foundry 13 takes `==author` for `author`.
  if (["Scene", "Token", "RegionBehavior", "Time", "User"].includes(write.type) || keys.some((key) => /\W/.test(key)))
    return false;
  if (write.type === "Combatant" && keys.some((key) => key !== "flags")) return false;
  if (write.action === "update" && "ownership" in data) return false;
  const namesAuthor = "author" in data || (write.action === "create" && write.type === "ChatMessage");
  if (namesAuthor && data.author !== user.id) return false;
  if (write.action === "create" && !actorAt(actorUuidOf(write))) return write.type === "ChatMessage";
  if (write.action === "delete" && !write.parent) return false;
  return documentAt(actorUuidOf(write) ?? uuidOf(write))?.testUserPermission(user, "OWNER") ?? true;
}

function withFlags(write: Write, flags: object): Write {
  return {
    ...write,
    data: foundry.utils.mergeObject(write.data, { flags: { [SYSTEM_ID]: flags } }, { inplace: false }),
  };
}

/** A stamp names its document, since an unlinked token and a copy inherit stamps that are not their own. */
function stampFor(uuid: string, id: string): string {
  return `${id} ${uuid}`;
}

function hasStamp(uuid: string, id: string): boolean {
  const stamps = flagOf(documentAt(uuid)?._source, "actions");
  return Array.isArray(stamps) && stamps.includes(stampFor(uuid, id));
}

/** An actor's stamp covers the writes to its items and effects too. */
function isStamped(write: Write, id: string): boolean {
  const actor = actorUuidOf(write);
  return actor !== undefined && (hasStamp(actor, id) || hasStamp(uuidOf(write), id));
}

function flagOf(source: object | undefined, key: string): unknown {
  return foundry.utils.getProperty(source ?? {}, `flags.${SYSTEM_ID}.${key}`);
}
