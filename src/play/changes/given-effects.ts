import { secondsLeft } from "../../compat/effect-duration.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import { isNewer } from "../../data/format.ts";
import { givenOf, hasEnded, type Given } from "../../data/given-effect.ts";
import { unlinkedActorsWithEffects } from "../../data/unlinked.ts";
import { LIMITS } from "../../rules/limits.ts";
import { DAY } from "../../rules/time.ts";
import { SYSTEM_ID } from "../../settings.ts";
import type { Transaction } from "./transaction.ts";

type Effect = ActiveEffect.Implementation;

/** One that has run out is kept, unlisted, for longer than any journey whose Undo would bring it back. */
const KEPT_FOR = 2 * LIMITS.days.max * DAY;

/** An effect that would take more Undos than this to come back is deleted, or every recasting would leave one behind. */
const ENDINGS_KEPT = 5;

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
  const isGiven = (stored: object): boolean => Boolean(foundry.utils.getProperty(stored, `flags.${SYSTEM_ID}.given`));
  return [...game.actors, ...unlinkedActorsWithEffects(isGiven)].flatMap((actor) =>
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

/** Switches effects off in the name of a change. One that has ended already notes it too, should the other be undone. */
export function endEffects(transaction: Transaction, effects: readonly Effect[], change: string): void {
  for (const effect of effects) {
    const endedBy = [...new Set([...endersOf(transaction, effect), change])];
    if (endedBy.length > ENDINGS_KEPT) transaction.delete(effect);
    else setEnded(transaction, effect, endedBy);
  }
}

/** Switches on again what only this change had ended, on its own actor or, through Concentration, on any other. */
export function resumeEffects(transaction: Transaction, actor: Actor.Implementation, change: string): void {
  const wasEnded = ({ endedBy }: Given): boolean => endedBy.includes(change);
  for (const effect of new Set([...givenEffects(actor, wasEnded), ...givenEffectsAnywhere(wasEnded)])) {
    const others = endersOf(transaction, effect).filter((each) => each !== change);
    setEnded(transaction, effect, others.length > 0 || isUpheld(effect, transaction) ? others : [""]);
  }
}

/** Called when a combat ends and at a rest, by when nobody will want them back. */
export function deleteEndedEffects(transaction: Transaction, actor: Actor.Implementation): void {
  const isStale = (effect: Effect): boolean => givenOf(effect) !== null && (secondsLeft(effect) ?? 0) < -KEPT_FOR;
  for (const effect of actor.effects) if (hasEnded(effect) || isStale(effect)) transaction.delete(effect);
}

function endersOf(transaction: Transaction, effect: Effect): string[] {
  return transaction.planned(effect, `flags.${SYSTEM_ID}.given.endedBy`, givenOf(effect)?.endedBy ?? []);
}

function setEnded(transaction: Transaction, effect: Effect, endedBy: string[]): void {
  transaction.update(effect, { disabled: endedBy.length > 0, flags: { [SYSTEM_ID]: { given: { endedBy } } } });
}
