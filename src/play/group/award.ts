import type { CardChange, Ledger } from "../../data/card/card-changes.ts";
import type { PlayableActor } from "../../data/types.ts";
import { balanceOf, refundObstacle, type LedgerEntry } from "../../rules/advancement/advancement.ts";
import type { Draft } from "../changes/draft.ts";
import { requireLearner } from "../character/advance.ts";
import { Refusal } from "../commands/refusal.ts";

export function checkAward(actor: PlayableActor, xp: number): void {
  if (balanceOf(requireLearner(actor)).left + xp < 0) throw new Refusal("group.spent", { name: actor.name });
}

/** The award takes the request's id, so a request that arrives twice gives it once. */
export async function award(
  draft: Draft<Ledger>,
  actor: PlayableActor,
  xp: number,
  label: string,
): Promise<CardChange> {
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
  if (entry && refundObstacle(requireLearner(actor), entry)) throw new Refusal("group.spent", { name: actor.name });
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
