import * as v from "valibot";
import { isNewer } from "../../data/format.ts";
import type { Blanks } from "../../i18n.ts";
import { Envelope } from "./envelope.ts";
import { bidFor, hasOtherTab, isLeadingTab, settleBid } from "./gm-tabs.ts";
import { enqueue } from "./queue.ts";
import { Refusal } from "./refusal.ts";
import { emit } from "./socket.ts";

const ANSWER_TIMEOUT_MS = 15_000;

export interface CommandContext {
  /** Stored with the change that it makes, so that a repeat is known for one. Fits a document id. */
  readonly id: string;
  /** As the server names them, not as they claim to be. */
  readonly sender: User.Implementation;
}

type Handler = (payload: unknown, request: CommandContext) => Promise<unknown>;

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
export function command<Schema extends v.GenericSchema, Result>(
  name: string,
  schema: Schema,
  run: (payload: v.InferOutput<Schema>, request: CommandContext) => Promise<Result>,
): (payload: v.InferInput<Schema>) => Promise<Result> {
  const handler = (payload: unknown, request: CommandContext): Promise<Result> =>
    enqueue(() => {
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

function ask(envelope: Envelope & { kind: "ask" }): Promise<unknown> {
  let timer: ReturnType<typeof setTimeout>;
  let hook: number;
  return new Promise((resolve, reject) => {
    waiting.set(envelope.id, { gm: envelope.to, resolve, reject });
    timer = setTimeout(() => reject(new Refusal("noAnswer")), ANSWER_TIMEOUT_MS);
    hook = Hooks.on("userConnected", ({ id }, connected) => {
      if (id === envelope.to && !connected) reject(new Refusal("noAnswer"));
    });
    send(envelope);
  }).finally(() => {
    clearTimeout(timer);
    Hooks.off("userConnected", hook);
    waiting.delete(envelope.id);
  });
}

/** Messages from the socket come through `play`, so every intent is declared by then, and their order is kept. */
export function receive(message: unknown, sender: User.Implementation): void {
  const { success, output: envelope } = v.safeParse(Envelope, message);
  if (!success) return;
  if (envelope.kind === "grant") settleBid(envelope, sender);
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
    send({ kind: "done", id, result: await serve(asked.intent, asked.payload, { id, sender }) });
  } catch (error) {
    send({ kind: "refused", id, ...grounds(error) });
  }
}

async function serve(name: string, payload: unknown, request: CommandContext): Promise<unknown> {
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
