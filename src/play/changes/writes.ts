import * as v from "valibot";
import { deletionOf } from "../../compat/deletion.ts";
import { isSame } from "../../rules/records.ts";

/** The option that marks each write of a transaction with its id. Foundry hands options to every client's hooks. */
export const ACTION_OPTION = "realmspireAction";

export const WRITTEN_TYPES = [
  "Actor",
  "Item",
  "ActiveEffect",
  "ChatMessage",
  "Combat",
  "Combatant",
  "RegionBehavior",
  "Scene",
  "Token",
  "User",
] as const;

/** A write creates, updates or deletes one document, or sets the world time. */
export const Write = v.object({
  action: v.picklist(["create", "update", "delete"]),
  type: v.picklist([...WRITTEN_TYPES, "Time"]),
  /** A UUID; null for a document at the top of the world. */
  parent: v.nullable(v.string()),
  id: v.string(),
  /** These are final values, so a write that is made twice does no harm. */
  data: v.record(v.string(), v.unknown()),
  /** The values that the plan started from, by which `withLaterChanges` tells what has been changed since. */
  before: v.optional(v.record(v.string(), v.unknown())),
});
export type Write = v.InferOutput<typeof Write>;

/** What these kinds of document have in common. Foundry's own union of them overflows the checker. */
export interface AnyDocument {
  readonly id: string | null;
  readonly uuid: string;
  readonly documentName: string;
  readonly parent: { readonly uuid: string } | null;
  readonly _source: object;
  testUserPermission(user: User.Implementation, level: "OWNER"): boolean;
}

interface DocumentClass {
  createDocuments(data: object[], options: object): Promise<unknown[] | undefined>;
  updateDocuments(data: object[], options: object): Promise<unknown[] | undefined>;
  deleteDocuments(ids: string[], options: object): Promise<unknown[] | undefined>;
}

export function classOf(type: (typeof WRITTEN_TYPES)[number]): DocumentClass {
  return CONFIG[type].documentClass as unknown as DocumentClass;
}

export function uuidOf({ parent, type, id }: Pick<Write, "parent" | "type" | "id">): string {
  return `${parent ? `${parent}.` : ""}${type}.${id}`;
}

export function documentAt(uuid: string | null): AnyDocument | null {
  return uuid ? ((foundry.utils.fromUuidSync(uuid, { strict: false }) as AnyDocument | undefined) ?? null) : null;
}

export function writeTo(target: AnyDocument, action: Write["action"], data: object = {}): Write {
  const type = target.documentName as Write["type"];
  return { action, type, parent: target.parent?.uuid ?? null, id: String(target.id), data: { ...data } };
}

/** Only a GM can set the clock. The write counts as made once the clock has come that far, whoever moved it. */
export function timeWrite(to: number, isForward: boolean): Write {
  return { action: "update", type: "Time", parent: null, id: "world", data: { to, isForward } };
}

/** The UUID of the actor that a write changes, or whose item or effect it changes. */
export function actorUuidOf(write: Write): string | undefined {
  return /^(Scene\.\w+\.Token\.\w+\.)?Actor\.\w+/.exec(uuidOf(write))?.[0];
}

/** Writes that go to the server in one request have the same key. */
export function requestKey({ action, type, parent }: Write): string {
  return `${action} ${type} ${parent}`;
}

/** Sends the writes all at once, and resolves to those that were not stored. */
export async function sendWrites(writes: readonly Write[], actionId?: string): Promise<Write[]> {
  const due = writes.filter(isDue);
  const requests = [...new Set(due.map(requestKey))].map((key) => due.filter((write) => requestKey(write) === key));
  return (await Promise.all(requests.map((request) => sendRequest(request, actionId)))).flat();
}

/** The write that would take this one back. It reads the document, so call it before the write is made. */
export function reverseOf(write: Write): Write {
  if (write.type === "Time") return timeWrite(game.time.worldTime, !write.data.isForward);
  const source = documentAt(uuidOf(write))?._source ?? {};
  if (write.action === "create") return { ...write, action: "delete", data: {} };
  if (write.action === "delete") return { ...write, action: "create", data: { ...structuredClone(source) } };
  return { ...write, data: valuesIn(source, write.data) };
}

/** Whether a write would still change something. Nothing is owed to a document that has been deleted. */
export function isDue(write: Write): boolean {
  if (write.type === "Time") return (Number(write.data.to) - game.time.worldTime) * (write.data.isForward ? 1 : -1) > 0;
  if (write.parent && !documentAt(write.parent)) return false;
  const target = documentAt(uuidOf(write));
  if (write.action === "create") return target === null;
  return target !== null && (write.action === "delete" || !holds(target._source, write.data));
}

/** A failed request may reject, resolve to nothing, or store a part: only the documents tell which. */
async function sendRequest(writes: Write[], actionId: string | undefined): Promise<Write[]> {
  const [first] = writes;
  if (!first) return [];
  if (first.type === "Time") {
    await game.time.advance(Number(first.data.to) - game.time.worldTime).catch(console.warn);
    return writes.filter(isDue);
  }
  const documents = classOf(first.type);
  const options = { parent: documentAt(first.parent), [ACTION_OPTION]: actionId };
  const data = writes.map(({ id, data: values }) => ({ ...foundry.utils.deepClone(values), _id: id }));
  const send = {
    create: () => documents.createDocuments(data, { ...options, keepId: true }),
    update: () => (writes.every(isMove) ? displace(writes, actionId) : documents.updateDocuments(data, options)),
    delete: () =>
      documents.deleteDocuments(
        data.map(({ _id }) => _id),
        options,
      ),
  };
  const stored = await send[first.action]().catch(console.warn);
  if (stored && stored.length >= writes.length) return [];
  const left = writes.filter(isDue);
  // The server refuses a whole request if another client has just made a part of it, such as a status icon.
  return left.length < writes.length ? sendRequest(left, actionId) : left;
}

function isMove({ type, data }: Write): boolean {
  return type === "Token" && Object.keys(data).every((key) => key === "x" || key === "y");
}

/** A plain update would be a walk, which Foundry stops at walls in its own way and counts against the token's speed. */
async function displace(writes: readonly Write[], actionId: string | undefined): Promise<unknown[]> {
  const moves = writes.map((write) => {
    const token = documentAt(uuidOf(write)) as unknown as TokenDocument.Implementation;
    return token.move({ ...write.data, action: "displace" }, { [ACTION_OPTION]: actionId } as object);
  });
  return (await Promise.allSettled(moves)).filter((move) => move.status === "fulfilled" && move.value);
}

/** Whether the stored data already has all the wanted values. */
function holds(stored: unknown, wanted: unknown): boolean {
  if (!isPlain(wanted) || !isPlain(stored)) return isSame(stored, wanted);
  return Object.entries(wanted).every(([key, value]) => holds(stored[key], value));
}

/** The update that would restore what the source now has at these keys. */
function valuesIn(source: object, keys: Write["data"]): Write["data"] {
  const values: Write["data"] = {};
  for (const [key, wanted] of Object.entries(keys)) {
    const stored: unknown = Reflect.get(source, key);
    if (stored === undefined) Object.assign(values, deletionOf(key));
    else values[key] = isPlain(wanted) && isPlain(stored) ? valuesIn(stored, wanted) : structuredClone(stored);
  }
  return values;
}

export function isPlain(value: unknown): value is Write["data"] {
  // Foundry 14's mark for a deleted key is an object too, of a class of its own.
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
