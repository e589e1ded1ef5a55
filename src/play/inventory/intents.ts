import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import { CARRY_STATES } from "../../rules/inventory/load.ts";
import { command } from "../commands/relay.ts";
import { copyTo, payOut } from "./acquire.ts";
import { arrange, recount, remove } from "./arrange.ts";
import { handBack, handOver, shareOut } from "./hand-over.ts";
import { requireHolder } from "./holders.ts";
import { finishTransfers, noteOn } from "./ledger.ts";
import { pileUp } from "./pile.ts";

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

export const askHandOver = command(
  "handOver",
  v.object({ from: v.string(), to: v.string(), what: What, place: Place }),
  handOver,
);

export const askShareOut = command("shareOut", v.object({ from: v.string(), among: Uuids }), shareOut);

export const askHandBack = command("handBack", v.string(), handBack);

export const askArrange = command(
  "arrangeItem",
  v.object({
    ...Target,
    place: v.optional(Place),
    quantity: v.optional(Count),
    onto: v.optional(v.string()),
    beside: v.optional(v.object({ id: v.string(), after: v.boolean() })),
  }),
  arrange,
);

export const askRecount = command("recountItem", v.object({ ...Target, step: Whole }), recount);

export const askRemove = command("removeItem", v.object({ ...Target, withContents: v.boolean() }), remove);

export const askCopy = command(
  "copyItems",
  v.object({ to: v.string(), items: Uuids, quantity: v.optional(Count), pay: v.boolean(), place: Place }),
  copyTo,
);

export const askPay = command("pay", v.object({ actor: v.string(), amount: Count }), payOut);

export const askPile = command("pileLoot", Uuids, pileUp);

// Anyone may ask: it only completes what was allowed when it began.
const askFinish = command("finishTransfer", v.string(), (uuid) => finishTransfers(requireHolder(actorAt(uuid))));

/** Finishes this user's own interrupted transfers and, on the active GM's client, those of users who have left. */
export async function finishInterrupted(givers: readonly Actor.Implementation[]): Promise<void> {
  for (const giver of givers) {
    const note = noteOn(giver);
    if (!note) continue;
    const mover = game.users.get(note.by);
    if (mover?.active ? mover.id === game.user.id : game.users.activeGM?.id === game.user.id) {
      await askFinish(note.from).catch(console.warn);
    }
  }
}
