import * as v from "valibot";
import type { Blanks } from "../i18n.ts";
import { SYSTEM_ID } from "../settings.ts";
import { serially } from "./queue.ts";
import { Refusal } from "./refusal.ts";

const CHANNEL = `system.${SYSTEM_ID}`;
const ANSWER_TIMEOUT_MS = 15_000;

export interface Request {
  /** Stored with the change that it makes, so that a repeat is known for one. Fits a document id. */
  readonly id: string;
  /** As the server names them, not as they claim to be. */
  readonly sender: User.Implementation;
}

type Handler = (payload: unknown, request: Request) => Promise<unknown>;

const RequestId = v.pipe(v.string(), v.regex(/^[A-Za-z\d]{16}$/));
const Envelope = v.variant("kind", [
  v.object({ kind: v.literal("ask"), id: RequestId, to: v.string(), intent: v.string(), payload: v.unknown() }),
  v.object({ kind: v.literal("done"), id: RequestId, result: v.optional(v.unknown()) }),
  v.object({
    kind: v.literal("refused"),
    id: RequestId,
    reason: v.string(),
    blanks: v.record(v.string(), v.union([v.string(), v.number()])),
  }),
]);
type Envelope = v.InferOutput<typeof Envelope>;

const handlers = new Map<string, Handler>();
const loaders: (() => Promise<unknown>)[] = [];
const waiting = new Map<string, { gm: string; resolve: (result: unknown) => void; reject: (error: Error) => void }>();

/**
 * Declares something that a user may ask for. It runs in the active GM's queue, so that two writes never race, or in
 * the user's own when no GM is online. `run` must check that the sender has the right to it, must not call another
 * intent, and returns JSON, which every client can read.
 */
export function intent<Schema extends v.GenericSchema, Result>(
  name: string,
  schema: Schema,
  run: (payload: v.InferOutput<Schema>, request: Request) => Promise<Result>,
): (payload: v.InferInput<Schema>) => Promise<Result> {
  const handler = (payload: unknown, request: Request): Promise<Result> =>
    serially(() => {
      const parsed = v.safeParse(schema, payload);
      if (!parsed.success) throw new Refusal("badRequest", { problem: parsed.issues[0].message });
      return run(parsed.output, request);
    });
  handlers.set(name, handler);
  return (payload) => {
    const id = foundry.utils.randomID();
    const gm = game.users.activeGM;
    if (!gm || gm.id === game.user.id) return handler(payload, { id, sender: game.user });
    return ask({ kind: "ask", id, to: gm.id ?? "", intent: name, payload }) as Promise<Result>;
  };
}

type Action = (...args: never[]) => Promise<unknown>;

/**
 * Keeps a module of actions out of the start-up file. The result stands in for any one of them, and the GM's client
 * loads the module when it is asked for an intent that it does not know yet.
 */
export function onDemand<Module extends Record<keyof Module, Action>>(
  load: () => Promise<Module>,
): <Name extends keyof Module>(name: Name) => Module[Name] {
  loaders.push(load);
  return <Name extends keyof Module>(name: Name) =>
    (async (...args: never[]) => (await load())[name](...args)) as Module[Name];
}

export function listenToRelay(): void {
  game.socket.on(CHANNEL, (message: unknown, senderId: string) => {
    const parsed = v.safeParse(Envelope, message);
    const sender = game.users.get(senderId);
    if (parsed.success && sender) receive(parsed.output, sender);
  });
  Hooks.on("userConnected", (user, connected) => {
    for (const { gm, reject } of waiting.values()) if (gm === user.id && !connected) reject(new Refusal("noAnswer"));
  });
}

function ask(envelope: Envelope & { kind: "ask" }): Promise<unknown> {
  let timer: ReturnType<typeof setTimeout>;
  return new Promise((resolve, reject) => {
    waiting.set(envelope.id, { gm: envelope.to, resolve, reject });
    timer = setTimeout(() => reject(new Refusal("noAnswer")), ANSWER_TIMEOUT_MS);
    send(envelope);
  }).finally(() => {
    clearTimeout(timer);
    waiting.delete(envelope.id);
  });
}

function receive(envelope: Envelope, sender: User.Implementation): void {
  const { id } = envelope;
  if (envelope.kind === "ask") {
    if (envelope.to !== game.user.id || !game.user.isGM) return;
    serve(envelope.intent, envelope.payload, { id, sender }).then(
      (result) => send({ kind: "done", id, result }),
      (error: unknown) => send({ kind: "refused", id, ...grounds(error) }),
    );
    return;
  }
  const asker = waiting.get(id);
  if (!asker || asker.gm !== sender.id) return;
  if (envelope.kind === "done") asker.resolve(envelope.result);
  else asker.reject(new Refusal(envelope.reason, envelope.blanks));
}

async function serve(name: string, payload: unknown, request: Request): Promise<unknown> {
  if (!handlers.has(name)) await Promise.all(loaders.map((load) => load()));
  const handler = handlers.get(name);
  if (!handler) throw new Refusal("badRequest", { problem: name });
  return handler(payload, request);
}

function grounds(error: unknown): { reason: string; blanks: Blanks } {
  if (error instanceof Refusal) return { reason: error.reason, blanks: error.blanks };
  console.error(error);
  return { reason: "notSaved", blanks: {} };
}

function send(envelope: Envelope): void {
  game.socket.emit(CHANNEL, envelope);
}
