import * as v from "valibot";
import { SYSTEM_ID } from "../../settings.ts";

const Id = v.pipe(v.string(), v.regex(/^[A-Za-z\d]{16}$/));

const Ask = v.object({
  kind: v.literal("ask"),
  id: Id,
  /** The GM who is to serve it. */
  to: v.string(),
  command: v.string(),
  payload: v.unknown(),
  /** The rolls that the sender has made for it. */
  dice: v.optional(v.array(v.string()), []),
  /** The tokens that the sender has selected or targeted. */
  tokens: v.optional(v.array(v.string()), []),
  /** By the server's clock. It is not begun after this. */
  expires: v.optional(v.number()),
});
export type Ask = v.InferOutput<typeof Ask>;

/** What clients send each other. */
export const Envelope = v.variant("kind", [
  Ask,
  v.object({ kind: v.literal("withdraw"), id: Id }),
  v.object({ kind: v.literal("done"), id: Id, result: v.optional(v.unknown()) }),
  v.object({
    kind: v.literal("refused"),
    id: Id,
    reason: v.string(),
    blanks: v.record(v.string(), v.union([v.string(), v.number()])),
  }),
  // These pass between the tabs of one GM, and whoever asks them.
  v.object({ kind: v.literal("hello"), isReply: v.boolean() }),
  v.object({ kind: v.literal("whoLeads") }),
  v.object({ kind: v.literal("offer"), id: Id, tab: Id }),
  v.object({ kind: v.literal("grant"), id: Id, tab: Id }),
]);
export type Envelope = v.InferOutput<typeof Envelope>;

export const CHANNEL = `system.${SYSTEM_ID}`;

/** Reaches every other client, this user's other tabs included. */
export function emit(envelope: Envelope): void {
  game.socket.emit(CHANNEL, envelope);
}
