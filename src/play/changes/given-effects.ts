import { secondsLeft } from "../../compat/effect-duration.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import { isNewer } from "../../data/format.ts";
import { givenOf, hasEnded, type Given } from "../../data/given-effect.ts";
import { unlinkedActors } from "../../data/unlinked.ts";
import { LIMITS } from "../../rules/limits.ts";
import { DAY } from "../../rules/time.ts";
import { SYSTEM_ID } from "../../settings.ts";
import type { Transaction } from "./transaction.ts";

type Effect = ActiveEffect.Implementation;

/** One that has run out is kept, unlisted, for longer than any journey whose Undo would bring it back. */
const KEPT_FOR = 2 * LIMITS.days.max * DAY;

export function givenEffects(actor: Actor.Implementation, wanted: (given: Given, effect: Effect) => boolean): Effect[] {
  return actor.effects.filter((effect) => {
    const given = givenOf(effect);
    return given !== null && wanted(given, effect);
  });
}

/** The same, on every actor that this client may change. A token's copy of its base actor's effect is left out. */
export function givenEffectsAnywhere(wanted: (given: Given, effect: Effect) => boolean): Effect[] {
  const isInherited = ({ token }: Actor.Implementation, { id }: Effect): boolean =>
    token?.baseActor?.effects.has(id ?? "") ?? false;
  return [...game.actors, ...unlinkedActors()].flatMap((actor) =>
    givenEffects(actor, wanted).filter((effect) => actor.isOwner && !isNewer(actor) && !isInherited(actor, effect)),
  );
}

/** False if the effect lasts only while its giver has a condition, such as Concentrating, and the giver has lost it. */
export function isUpheld(effect: Effect, transaction?: Transaction): boolean {
  const { by, whileGiverIs } = givenOf(effect) ?? {};
  if (!whileGiverIs) return true;
  const giver = actorAt(by);
  if (!giver?.isPlayable()) return false;
  return (transaction?.creature(giver) ?? giver.system.creature).conditions.has(whileGiverIs);
}

/** Switches effects off, and notes which change did so: undoing that change switches them on again. */
export function endEffects(transaction: Transaction, effects: readonly Effect[], change: string): void {
  for (const effect of effects) if (!hasEnded(effect)) setEnded(transaction, effect, change);
}

export function resumeEffects(transaction: Transaction, effects: readonly Effect[]): void {
  for (const effect of effects) setEnded(transaction, effect, null);
}

/** Called when a combat ends and at a rest, by when nobody will want them back. */
export function deleteEndedEffects(transaction: Transaction, actor: Actor.Implementation): void {
  const isStale = (effect: Effect): boolean => givenOf(effect) !== null && (secondsLeft(effect) ?? 0) < -KEPT_FOR;
  for (const effect of actor.effects) if (hasEnded(effect) || isStale(effect)) transaction.delete(effect);
}

function setEnded(transaction: Transaction, effect: Effect, endedBy: string | null): void {
  transaction.update(effect, { disabled: endedBy !== null, flags: { [SYSTEM_ID]: { given: { endedBy } } } });
}
