import * as v from "valibot";
import type { PlayableActor } from "../../data/types.ts";
import { SYSTEM_ID } from "../../settings.ts";
import type { Transaction } from "../changes/transaction.ts";
import { combatOf } from "./combatants.ts";

/** The attacks and moves of a combatant, each under the id of the change that Undo would take back. */
const Counted = v.array(
  v.object({ id: v.string(), round: v.number(), action: v.string(), distance: v.optional(v.number()) }),
);
type Counted = v.InferOutput<typeof Counted>;

/** What the actor has done that a round allows only so much of: `strike`, `move.run`. Nothing outside combat. */
export function actionsThisRound(actor: PlayableActor): string[] {
  return countedThisRound(actor).map(({ action }) => action);
}

/** The movement that the actor has taken actions or paid for in this round. */
export function distanceThisRound(actor: PlayableActor): number {
  return countedThisRound(actor).reduce((sum, { distance = 0 }) => sum + distance, 0);
}

function countedThisRound(actor: PlayableActor): Counted {
  const combatant = combatantOf(actor);
  return countedOn(combatant).filter(({ round }) => round === combatant?.parent?.round);
}

export function countAction(
  transaction: Transaction,
  actor: PlayableActor,
  id: string,
  action: string,
  distance?: number,
): void {
  const combatant = combatantOf(actor);
  if (!combatant?.parent) return;
  const { round } = combatant.parent;
  // The last round is kept for a GM who steps back to it.
  const recent = countedOn(combatant).filter((each) => Math.abs(each.round - round) <= 1);
  store(transaction, combatant, [...recent, { id, round, action, ...(distance && { distance }) }]);
}

export function uncountAction(transaction: Transaction, actor: PlayableActor, id: string): void {
  const combatant = combatantOf(actor);
  const counted = countedOn(combatant);
  if (combatant && counted.some((each) => each.id === id)) {
    store(
      transaction,
      combatant,
      counted.filter((each) => each.id !== id),
    );
  }
}

export function combatantOf(actor: PlayableActor): Combatant.Implementation | undefined {
  return combatOf(actor)?.combatants.find((combatant) => combatant.actor?.uuid === actor.uuid);
}

/** A player can write their own combatant's flags. */
function countedOn(combatant: Combatant.Implementation | undefined): Counted {
  const stored = combatant && foundry.utils.getProperty(combatant, `flags.${SYSTEM_ID}.counted`);
  return v.is(Counted, stored) ? stored : [];
}

function store(transaction: Transaction, combatant: Combatant.Implementation, counted: Counted): void {
  transaction.update(combatant, { flags: { [SYSTEM_ID]: { counted } } });
}
