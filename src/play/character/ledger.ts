import { learnerOf } from "../../data/actor/learner.ts";
import type { PlayableActor } from "../../data/types.ts";
import type { Learner, LedgerEntry } from "../../rules/advancement/advancement.ts";
import { own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import type { Transaction } from "../changes/transaction.ts";

export function requireLearner(actor: PlayableActor): Learner {
  const rule = actor.system.creature.ruleset.advancement;
  if (!rule || actor.type !== "character") throw new Refusal("advance.none", { name: actor.name });
  return learnerOf(actor, rule);
}

/** Enters a purchase in the ledger, with all that it raises and the item that it brings. */
export function planPurchase(
  transaction: Transaction,
  actor: PlayableActor,
  entry: LedgerEntry,
  brings: object | null,
): LedgerEntry {
  addToLedger(transaction, actor, entry);
  transaction.update(actor, { system: stepped(actor, entry, 1) });
  if (brings) transaction.create("Item", actor, entry.id, brings);
  return entry;
}

export function addToLedger(transaction: Transaction, actor: PlayableActor, entry: LedgerEntry): void {
  transaction.update(actor, { system: { ledger: [...actor.system._source.ledger, entry] } });
}

export function planRefund(transaction: Transaction, actor: PlayableActor, entry: LedgerEntry): LedgerEntry {
  const { ledger } = actor.system._source;
  const refunded = { ...entry, refunded: true };
  transaction.update(actor, {
    system: { ...stepped(actor, entry, -1), ledger: ledger.map((each) => (each === entry ? refunded : each)) },
  });
  // Copies of a perk are alike. If one was deleted by hand, that is the one refunded, and the others stay.
  const alike = ledger.filter((each) => each === entry || (entry.kind === "perk" && each.key === entry.key));
  const held = [entry, ...alike.filter((each) => each !== entry)].flatMap(({ id }) => actor.items.get(id) ?? []);
  if (held[0] && held.length >= alike.filter((each) => !each.refunded).length) transaction.delete(held[0]);
  return refunded;
}

/** Adds to the stored value and does not set it, which keeps any ancestry, effect or later edit out of the sum. */
function stepped({ system }: PlayableActor, { kind, key, picks = [key], levels }: LedgerEntry, step: number): object {
  const { attributes, skills } = system._source;
  // A house rule may have raised the lowest level above the stored one.
  const { level } = system.creature;
  const { scores, advancement } = system.creature.ruleset;
  const raised = kind === "improvement" ? advancement?.improvements?.kinds[key]?.raises?.kind : kind;
  const each = (change: (pick: string) => object): object =>
    Object.fromEntries(picks.map((pick) => [pick, change(pick)]));
  return {
    ...(levels && { level: level + step }),
    ...(raised === "attribute" && {
      attributes: each((pick) => ({ score: Math.max((attributes[pick]?.score ?? scores.initial) + step, scores.min) })),
    }),
    ...(raised === "skill" &&
      picks.every((pick) => own(system.skills, pick)) && {
        skills: each((pick) => ({ rank: Math.max((skills[pick]?.rank ?? 0) + step, 0) })),
      }),
  };
}
