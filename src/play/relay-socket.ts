import * as v from "valibot";
import { SYSTEM_ID } from "../settings.ts";

const CHANNEL = `system.${SYSTEM_ID}`;

const Id = v.pipe(v.string(), v.regex(/^[A-Za-z\d]{16}$/));
const Envelope = v.variant("kind", [
  v.object({ kind: v.literal("ask"), id: Id, to: v.string(), intent: v.string(), payload: v.unknown() }),
  v.object({ kind: v.literal("done"), id: Id, result: v.optional(v.unknown()) }),
  v.object({
    kind: v.literal("refused"),
    id: Id,
    reason: v.string(),
    blanks: v.record(v.string(), v.union([v.string(), v.number()])),
  }),
  v.object({ kind: v.literal("hello"), isReply: v.boolean() }),
  v.object({ kind: v.literal("offer"), id: Id, tab: Id }),
  v.object({ kind: v.literal("grant"), id: Id, tab: Id }),
]);
export type Envelope = v.InferOutput<typeof Envelope>;

/** Reaches every other client, this user's other tabs included. */
export function emit(envelope: Envelope): void {
  game.socket.emit(CHANNEL, envelope);
}

export function onEnvelope(receive: (envelope: Envelope, sender: User.Implementation) => void): void {
  game.socket.on(CHANNEL, (message: unknown, senderId: string) => {
    const parsed = v.safeParse(Envelope, message);
    const sender = game.users.get(senderId);
    if (parsed.success && sender) receive(parsed.output, sender);
  });
}
