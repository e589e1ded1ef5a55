import * as v from "valibot";
import { Refusal, type Reason } from "../../rules/refusal.ts";
import { WRITTEN_TYPES } from "../changes/writes.ts";
import type { CommandContext } from "./command.ts";
import { CHANNEL, emit, Envelope, type Ask } from "./envelope.ts";
import { answerIfLeading, bidFor, greetOtherTabs, hasOtherTab, meetOtherTab, settleBid } from "./gm-tabs.ts";
import { openHooks, writeHooksOf } from "../base/hooks.ts";
import { actionIdIn } from "./own-writes.ts";

/** A GM's client begins a command only within the first time, so that none begins after its sender has given up. */
const BEGIN_WITHIN_MS = 10_000;
const GIVE_UP_AFTER_MS = 15_000;

const SERVED_KEPT = 100;

type Serve = (asked: Ask, context: CommandContext) => Promise<unknown>;

interface Waiting {
  readonly gm: User.Implementation;
  readonly resolve: (result: unknown) => void;
  readonly reject: (error: Error) => void;
  /** Its first write has been seen, so it will be finished whatever becomes of the GM's client. */
  isBegun?: boolean;
  isGranted?: boolean;
}

const waiting = new Map<string, Waiting>();
/** The latest commands that were sent to this client, so that one that arrives twice is carried out once. */
const served = new Map<string, { sender: User.Implementation; isWithdrawn: boolean; answer: Promise<Envelope> }>();
let serve: Serve | undefined;

export function listenForCommands(serveCommand: Serve): void {
  serve = serveCommand;
  game.socket.on(CHANNEL, (message: unknown, senderId: string) => {
    const sender = game.users.get(senderId);
    const { success, output } = v.safeParse(Envelope, message);
    if (sender && success) receive(output, sender);
  });
  for (const hook of writeHooksOf(...WRITTEN_TYPES)) {
    openHooks().on(hook, (...args: unknown[]) => {
      const asker = waiting.get(actionIdIn(args) ?? "");
      if (asker) asker.isBegun = true;
    });
  }
  Hooks.on("userConnected", (user, connected) => {
    for (const [id, { gm }] of waiting) if (gm === user && !connected) giveUp(id);
  });
  greetOtherTabs();
}

/** Sends a command to a GM's client, and waits for its result or its refusal. */
export function askGm(gm: User.Implementation, asked: Omit<Ask, "kind" | "to">): Promise<unknown> {
  const { id } = asked;
  // If it is this client that hears nothing, the answer may be on its way. A trip to the server brings it in.
  const timer = setTimeout(() => void game.time.sync().finally(() => giveUp(id)), GIVE_UP_AFTER_MS);
  return new Promise((resolve, reject) => {
    waiting.set(id, { gm, resolve, reject });
    post({ ...asked, kind: "ask", to: String(gm.id), expires: game.time.serverTime + BEGIN_WITHIN_MS });
  }).finally(() => {
    clearTimeout(timer);
    waiting.delete(id);
  });
}

function giveUp(id: string): void {
  const asker = waiting.get(id);
  if (asker && !asker.isBegun) post({ kind: "withdraw", id });
  asker?.reject(new Refusal(asker.isBegun ? "unfinished" : "noAnswer"));
}

function receive(envelope: Envelope, sender: User.Implementation): void {
  switch (envelope.kind) {
    case "hello":
      return sender.isSelf ? meetOtherTab(envelope.isReply) : undefined;
    case "whoLeads":
      return sender.isSelf ? answerIfLeading() : undefined;
    case "grant":
      return settleBid(envelope, sender);
    case "ask":
      return envelope.to === game.user.id && game.user.isGM ? void answer(envelope, sender) : undefined;
    case "withdraw": {
      const command = served.get(envelope.id);
      if (command?.sender === sender) command.isWithdrawn = true;
      return;
    }
    default:
      return hearReply(envelope, sender);
  }
}

function hearReply(envelope: Envelope & { kind: "done" | "refused" | "offer" }, sender: User.Implementation): void {
  const asker = waiting.get(envelope.id);
  if (asker?.gm !== sender) return;
  if (envelope.kind === "done") asker.resolve(envelope.result);
  else if (envelope.kind === "refused") asker.reject(new Refusal(envelope.reason as Reason, envelope.blanks));
  else if (!asker.isGranted) {
    asker.isGranted = true;
    post({ ...envelope, kind: "grant" });
  }
}

async function answer(asked: Ask, sender: User.Implementation): Promise<void> {
  const { id } = asked;
  if (hasOtherTab() && !(await bidFor(id, sender, post))) return;
  const command = served.get(id) ?? { sender, isWithdrawn: false, answer: outcomeOf(asked, sender) };
  served.set(id, command);
  for (const old of [...served.keys()].slice(0, -SERVED_KEPT)) served.delete(old);
  post(await command.answer);
}

async function outcomeOf(asked: Ask, sender: User.Implementation): Promise<Envelope> {
  const { id, tokens, expires = Infinity } = asked;
  const isWithdrawn = (): boolean => served.get(id)?.isWithdrawn === true;
  const isExpired = (): boolean => isWithdrawn() || game.time.serverTime > expires;
  try {
    return { kind: "done", id, result: await serve?.(asked, { id, sender, tokens, isExpired, isWithdrawn }) };
  } catch (error) {
    if (error instanceof Refusal) return { kind: "refused", id, reason: error.reason, blanks: error.blanks };
    console.error(error);
    return { kind: "refused", id, reason: "notSaved", blanks: {} };
  }
}

/** The socket skips the sender, and one of a GM's tabs may have to serve its own command. */
function post(envelope: Envelope): void {
  emit(envelope);
  if (hasOtherTab()) receive(envelope, game.user);
}
