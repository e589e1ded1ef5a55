import * as v from "valibot";
import { isNewer } from "../data/format.ts";
import type { Blanks } from "../i18n.ts";
import { bidFor, greetOtherTabs, hasOtherTab, isLeadingTab, meetOtherTab, settleBid } from "./gm-tabs.ts";
import { play } from "./index.ts";
import { serially } from "./queue.ts";
import { Refusal } from "./refusal.ts";
import { emit, onEnvelope, type Envelope } from "./relay-socket.ts";

const ANSWER_TIMEOUT_MS = 15_000;

export interface Request {
  /** Stored with the change that it makes, so that a repeat is known for one. Fits a document id. */
  readonly id: string;
  /** As the server names them, not as they claim to be. */
  readonly sender: User.Implementation;
}

type Handler = (payload: unknown, request: Request) => Promise<unknown>;

interface Asker {
  readonly gm: string;
  readonly resolve: (result: unknown) => void;
  readonly reject: (error: Error) => void;
  isGranted?: boolean;
}

const handlers = new Map<string, Handler>();
const waiting = new Map<string, Asker>();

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
      if (isNewer()) throw new Refusal("newerFormat");
      const parsed = v.safeParse(schema, payload);
      if (!parsed.success) throw new Refusal("badRequest", { problem: parsed.issues[0].message });
      return run(parsed.output, request);
    });
  handlers.set(name, handler);
  return (payload) => {
    if (isNewer()) return Promise.reject(new Refusal("newerFormat"));
    const id = foundry.utils.randomID();
    const gm = game.users.activeGM;
    if (!gm || (gm.id === game.user.id && isLeadingTab())) return handler(payload, { id, sender: game.user });
    return ask({ kind: "ask", id, to: gm.id ?? "", intent: name, payload }) as Promise<Result>;
  };
}

type Action = (...args: never[]) => Promise<unknown>;

export function onDemand<Module extends Record<keyof Module, Action>>(
  load: () => Promise<Module>,
): <Name extends keyof Module>(name: Name) => Module[Name] {
  return <Name extends keyof Module>(name: Name) =>
    (async (...args: never[]) => (await load())[name](...args)) as Module[Name];
}

export function listenToRelay(): void {
  onEnvelope(receive);
  greetOtherTabs();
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
  if (envelope.kind === "hello") {
    if (sender.isSelf) meetOtherTab(envelope);
  } else if (envelope.kind === "grant") settleBid(envelope, sender);
  else if (envelope.kind === "ask") {
    if (envelope.to === game.user.id && game.user.isGM) void answer(envelope, sender);
  } else {
    const asker = waiting.get(envelope.id);
    if (!asker || asker.gm !== sender.id) return;
    if (envelope.kind === "done") asker.resolve(envelope.result);
    else if (envelope.kind === "refused") asker.reject(new Refusal(envelope.reason, envelope.blanks));
    else if (!asker.isGranted) {
      asker.isGranted = true;
      send({ ...envelope, kind: "grant" });
    }
  }
}

async function answer(asked: Envelope & { kind: "ask" }, sender: User.Implementation): Promise<void> {
  const { id } = asked;
  if (hasOtherTab() && !(await bidFor(id, sender, send))) return;
  try {
    send({ kind: "done", id, result: await play.serve(asked.intent, asked.payload, { id, sender }) });
  } catch (error) {
    send({ kind: "refused", id, ...grounds(error) });
  }
}

/** Called through `play`, so that every intent is declared by then, and no request overtakes one that is waiting. */
export async function serve(name: string, payload: unknown, request: Request): Promise<unknown> {
  const handler = handlers.get(name);
  if (!handler) throw new Refusal("badRequest", { problem: name });
  return handler(payload, request);
}

function grounds(error: unknown): { reason: string; blanks: Blanks } {
  if (error instanceof Refusal) return { reason: error.reason, blanks: error.blanks };
  console.error(error);
  return { reason: "notSaved", blanks: {} };
}

/** The socket skips the sender, and one of a GM's tabs may have to serve its own request. */
function send(envelope: Envelope): void {
  emit(envelope);
  if (hasOtherTab()) receive(envelope, game.user);
}
