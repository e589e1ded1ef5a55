import * as v from "valibot";

const Id = v.pipe(v.string(), v.regex(/^[A-Za-z\d]{16}$/));

/** What clients send each other about a request. */
export const Envelope = v.variant("kind", [
  v.object({ kind: v.literal("ask"), id: Id, to: v.string(), intent: v.string(), payload: v.unknown() }),
  v.object({ kind: v.literal("done"), id: Id, result: v.optional(v.unknown()) }),
  v.object({
    kind: v.literal("refused"),
    id: Id,
    reason: v.string(),
    blanks: v.record(v.string(), v.union([v.string(), v.number()])),
  }),
  v.object({ kind: v.literal("offer"), id: Id, tab: Id }),
  v.object({ kind: v.literal("grant"), id: Id, tab: Id }),
]);
export type Envelope = v.InferOutput<typeof Envelope>;
