import type { Entry, Ledger } from "../../data/card/ledger.ts";
import type { PlayableActor } from "../../documents/actor.ts";
import { balanceOf, refundObstacle, type LedgerEntry } from "../../rules/advancement.ts";
import { learner } from "../advance.ts";
import type { Draft } from "../draft.ts";
import { Refusal } from "../refusal.ts";

export function checkAward(actor: PlayableActor, xp: number): void {
  if (balanceOf(learner(actor)).left + xp < 0) throw new Refusal("group.spent", { name: actor.name });
}

/** The award takes the request's id, so a request that arrives twice gives it once. */
export async function award(draft: Draft<Ledger>, actor: PlayableActor, xp: number, label: string): Promise<Entry> {
  const { id } = draft.request;
  const entry: LedgerEntry = { id, kind: "award", key: "", label, xp, to: 0, refunded: false };
  const { ledger, rested } = actor.system._source;
  // The rest that an improvement needs comes after what pays for it.
  const endsRest = rested && xp > 0;
  if (!standing(actor, id)) await draft.rewriteLedger(actor, [...ledger, entry], rested && !endsRest);
  return {
    actor: actor.uuid,
    pools: {},
    scores: {},
    added: [],
    removed: [],
    award: { id, xp },
    ...(endsRest && { rested: false }),
  };
}

export function checkRefund(actor: PlayableActor | null, id: string): void {
  const entry = actor && standing(actor, id);
  if (entry && refundObstacle(learner(actor), entry)) throw new Refusal("group.spent", { name: actor.name });
}

/** An award that was refunded on the sheet owes nothing. */
export async function withdrawAward(draft: Draft<Ledger>, actor: PlayableActor, id: string): Promise<void> {
  if (!standing(actor, id)) return;
  const ledger = actor.system._source.ledger.map((entry) => (entry.id === id ? { ...entry, refunded: true } : entry));
  await draft.rewriteLedger(actor, ledger);
}

function standing({ system }: PlayableActor, id: string): LedgerEntry | undefined {
  return system.ledger.find((entry) => entry.id === id && !entry.refunded);
}
