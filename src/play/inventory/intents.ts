// The GM's client must know every intent from the start, but loads the code of each only when it is first asked for.
import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import { CARRY_STATES } from "../../rules/load.ts";
import { intent } from "../relay.ts";
import { holder } from "./holders.ts";
import { finishTransfers, noteOn } from "./ledger.ts";

const Whole = v.pipe(v.number(), v.safeInteger());
const Count = v.pipe(Whole, v.minValue(1));
const Uuids = v.pipe(v.array(v.string()), v.minLength(1));
const Place = v.object({ container: v.nullable(v.string()), carry: v.picklist(CARRY_STATES) });
const Target = { actor: v.string(), item: v.string() };
const What = v.union([
  v.object({ item: v.string(), quantity: v.optional(Count) }),
  v.object({ money: Count }),
  v.literal("all"),
]);

export const askHandOver = intent(
  "handOver",
  v.object({ from: v.string(), to: v.string(), what: What, place: Place }),
  async (asked, request) => (await import("./hand-over.ts")).handOver(asked, request),
);

export const askShareOut = intent("shareOut", v.object({ from: v.string(), among: Uuids }), async (asked, request) =>
  (await import("./hand-over.ts")).shareOut(asked, request),
);

export const askHandBack = intent("handBack", v.string(), async (card, request) =>
  (await import("./hand-over.ts")).handBack(card, request),
);

export const askArrange = intent(
  "arrangeItem",
  v.object({
    ...Target,
    place: v.optional(Place),
    quantity: v.optional(Count),
    onto: v.optional(v.string()),
    beside: v.optional(v.object({ id: v.string(), after: v.boolean() })),
  }),
  async (asked, request) => (await import("./arrange.ts")).arrange(asked, request),
);

export const askRecount = intent("recountItem", v.object({ ...Target, step: Whole }), async (asked, request) =>
  (await import("./arrange.ts")).recount(asked, request),
);

export const askRemove = intent(
  "removeItem",
  v.object({ ...Target, withContents: v.boolean() }),
  async (asked, request) => (await import("./arrange.ts")).remove(asked, request),
);

export const askCopy = intent(
  "copyItems",
  v.object({ to: v.string(), items: Uuids, quantity: v.optional(Count), pay: v.boolean(), place: Place }),
  async (asked, request) => (await import("./acquire.ts")).copyTo(asked, request),
);

export const askPay = intent("pay", v.object({ actor: v.string(), amount: Count }), async (asked, request) =>
  (await import("./acquire.ts")).payOut(asked, request),
);

export const askPile = intent("pileLoot", Uuids, async (tokens, request) =>
  (await import("./pile.ts")).pileUp(tokens, request),
);

// Anyone may ask: it only completes what was allowed when it began.
const askFinish = intent("finishTransfer", v.string(), (uuid) => finishTransfers(holder(actorAt(uuid))));

/** Finishes this user's own interrupted transfers and, on the active GM's client, those of users who have left. */
export async function finishInterrupted(): Promise<void> {
  const unlinked = game.scenes.contents.flatMap(({ tokens }) => tokens.filter(({ actorLink }) => !actorLink));
  for (const actor of [...game.actors, ...unlinked.map((token) => token.actor)]) {
    const note = actor?.isOwner ? noteOn(actor) : null;
    if (!note) continue;
    const mover = game.users.get(note.by);
    if (mover?.active ? mover.id === game.user.id : game.users.activeGM?.id === game.user.id) {
      await askFinish(note.from).catch(console.warn);
    }
  }
}
