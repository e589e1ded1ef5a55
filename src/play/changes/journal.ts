import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import { isNewer } from "../../data/format.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { openHooks } from "../commands/hooks.ts";
import { actorUuidOf, documentAt, isDue, sendWrites, uuidOf, Write, writeTo, type AnyDocument } from "./writes.ts";

// Foundry has no transactions. So an action's first write carries a journal of all the others, and the journal is
// cleared when they are stored. If the acting client drops out in between, another client reads it and finishes.

const Journal = v.object({
  id: v.string(),
  /** The document that carries it. An unlinked token and a duplicate inherit flags that are not their own. */
  on: v.string(),
  /** The user whose client carries it out. */
  by: v.string(),
  writes: v.array(Write),
});
export type Journal = v.InferOutput<typeof Journal>;

const CARRIERS = ["ChatMessage", "Actor", "Combat", "User"] as const;

/** The UUIDs of the documents that may carry a journal, so that no command has to search the chat log. */
const carriers = new Set<string>();

export function watchJournals(): void {
  const note = ({ uuid, _source }: Pick<AnyDocument, "uuid" | "_source">): unknown =>
    flagOf(_source, "journal") && carriers.add(uuid);
  for (const type of CARRIERS) for (const action of ["create", "update"]) openHooks().on(`${action}${type}`, note);
  for (const each of [...game.messages, ...game.actors, ...game.combats, ...game.users]) note(each);
  // Read from the token's source, since asking for its actor would build one.
  for (const { uuid, actorId, _source } of game.scenes.contents.flatMap(({ tokens }) => tokens.contents)) {
    note({ uuid: `${uuid}.Actor.${actorId}`, _source: _source.delta ?? {} });
  }
}

/** The journals of the actions that are under way or were cut off. */
export function openJournals(): Journal[] {
  return [...carriers].flatMap((uuid) => {
    const text = flagOf(documentAt(uuid)?._source, "journal");
    // As text, because Foundry would merge an object with the last one, and split its keys at dots.
    const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), Journal), text);
    const carrier = documentAt(uuid);
    if (success && carrier && output.on === uuid && mayCarry(writeTo(carrier, "update"), output.writes))
      return [output];
    carriers.delete(uuid);
    return [];
  });
}

export function withJournal(write: Write, journal: Journal): Write {
  return withFlags(write, { journal: JSON.stringify(journal) });
}

/** A journal has the rights of its card's author, so a card that gets a new author loses any journal that it had. */
export function withoutOldJournal(write: Write): Write {
  return write.action === "update" && "author" in write.data ? withFlags(write, { journal: null }) : write;
}

/** Adds the action's stamp to an actor's update. It keeps the stamps that an open journal may still look for. */
export function stamped(write: Write, id: string): Write {
  const kept = openJournals().flatMap((journal) => (hasStamp(write, journal.id) ? [journal.id] : []));
  return withFlags(write, { actions: [...kept, id].map((each) => stampFor(write, each)) });
}

/** The writes that are still to be made. An actor that has the action's stamp is done, whatever became of it since. */
export function writesLeft({ id, writes }: Journal): Write[] {
  return writes.filter((write) => !hasStamp(write, id) && isDue(write));
}

/**
 * Stores writes in two trips, and tells whether all were stored. An actor's own update waits for its items and effects,
 * since its stamp says that they are done; a token waits for its actor.
 */
export async function storeInOrder(writes: readonly Write[], id: string): Promise<boolean> {
  const first = writes.filter((write) => !isLast(write));
  const waits = (write: Write): boolean =>
    isLast(write) && (write.type === "Token" || first.some((other) => actorUuidOf(other) === uuidOf(write)));
  for (const batch of [writes.filter((write) => !waits(write)), writes.filter(waits)]) {
    if ((await sendWrites(batch, id)).length > 0) return false;
  }
  return true;
}

/** Whether a write may have to wait for others: see `storeInOrder`. */
export function isLast({ type, action }: Write): boolean {
  return type === "Token" || (type === "Actor" && action === "update");
}

export async function closeJournal({ id, on }: Journal): Promise<void> {
  const carrier = documentAt(on);
  if (carrier) await sendWrites([withFlags(writeTo(carrier, "update"), { journal: null })], id);
}

/** Finishes what other actions left undone, as far as this user may write it. Call it from the queue. */
export async function finishJournals(wanted: (journal: Journal) => boolean = () => true): Promise<void> {
  if (isNewer()) return;
  for (const journal of openJournals().filter(wanted)) {
    const left = writesLeft(journal);
    const mine = left.filter((write) => mayWrite(game.user, write));
    const isWhole = (await storeInOrder(mine, journal.id)) && mine.length === left.length;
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
  if (["Token", "Time", "User"].includes(write.type) || keys.some((key) => /\W/.test(key))) return false;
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

/** It names the actor, since an unlinked token inherits the stamps of its base actor. */
function stampFor(write: Write, id: string): string {
  return `${id} ${actorUuidOf(write)}`;
}

function hasStamp(write: Write, id: string): boolean {
  const stamps = flagOf(actorAt(actorUuidOf(write))?._source, "actions");
  return Array.isArray(stamps) && stamps.includes(stampFor(write, id));
}

function flagOf(source: object | undefined, key: string): unknown {
  return foundry.utils.getProperty(source ?? {}, `flags.${SYSTEM_ID}.${key}`);
}
