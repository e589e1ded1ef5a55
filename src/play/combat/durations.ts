import { roundsOf } from "../../compat/effect-duration.ts";
import { givenOf, hasEnded } from "../../data/given-effect.ts";
import { givesEffectsOnUse } from "../../data/item/item-abilities.ts";
import type { PlayableActor } from "../../data/types.ts";
import { haveRoundsPassed, TOP_OF_ROUND, type Moment } from "../../rules/combat/turns.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { isStatusSwitch } from "../changes/derived-statuses.ts";
import type { Transaction } from "../changes/transaction.ts";
import { actorsIn, combatOf } from "./combatants.ts";

type Effect = ActiveEffect.Implementation;

/** Where an effect's rounds began to count. The combatant outlasts a change of order; the turn outlasts the combatant. */
interface Clock extends Moment {
  readonly combat: string | null;
  readonly combatant: string | null;
}

export const CLOCK_PATH: string = `flags.${SYSTEM_ID}.clock`;

/** The clock for an effect that begins now; none until its bearer is in a combat. */
export function clockFor({ parent }: Effect): Clock | null {
  const actor = parent instanceof Item ? parent.actor : parent;
  // A spell's or a potion's own effect is only the pattern for those that it hands out.
  const combat = actor && !(parent instanceof Item && givesEffectsOnUse(parent)) && combatOf(actor);
  return combat ? clockAt(combat, { round: combat.round, turn: combat.turn ?? TOP_OF_ROUND }) : null;
}

/** The round in which an effect will end, if its rounds are being counted. */
export function lastRoundOf(effect: Effect): number | null {
  const [rounds, clock] = [roundsOf(effect), clockOf(effect)];
  return rounds && clock && !effect.disabled && game.combats.has(clock.combat ?? "") ? clock.round + rounds : null;
}

/** Ends the effects whose rounds are over, and starts counting for those that were waiting for a combat. */
export function countRounds(transaction: Transaction, combat: Combat.Implementation, now: Moment): void {
  for (const [actor, effect] of timedEffects(actorsIn(combat))) {
    const clock = transaction.planned(effect, CLOCK_PATH, clockOf(effect));
    if (clock?.combat === combat.id) {
      const place = combat.turns.findIndex(({ id }) => id === clock.combatant);
      const since = place < 0 ? clock : { round: clock.round, turn: place };
      if (haveRoundsPassed(roundsOf(effect) ?? 0, since, now)) end(transaction, actor, effect);
    } else if (effect.active && lastRoundOf(effect) === null) {
      transaction.update(effect, { flags: { [SYSTEM_ID]: { clock: clockAt(combat, now) } } });
    }
  }
}

/** Rounds are counted only in a combat, so what was running in one ends with it. */
export function endRunningEffects(
  transaction: Transaction,
  combat: Combat.Implementation,
  actors: PlayableActor[],
): void {
  for (const [actor, effect] of timedEffects(actors))
    if (clockOf(effect)?.combat === combat.id) end(transaction, actor, effect);
}

function timedEffects(actors: PlayableActor[]): [PlayableActor, Effect][] {
  return actors.flatMap((actor) =>
    Array.from(actor.allApplicableEffects())
      .filter((effect) => (!effect.disabled || hasEnded(effect)) && roundsOf(effect) !== null)
      .map((effect): [PlayableActor, Effect] => [actor, effect]),
  );
}

/** An effect is switched off, to be used again. What an ability gave is deleted, and so is a condition's own effect. */
function end(transaction: Transaction, actor: PlayableActor, effect: Effect): void {
  const plan = transaction.of(actor);
  if (givenOf(effect)) return transaction.delete(effect);
  if (!isStatusSwitch(effect)) return transaction.update(effect, { disabled: true });
  const remove = [...effect.statuses].filter((key) => plan.creature.conditions.has(key));
  if (remove.length > 0) plan.change({ kind: "shift", remove });
  transaction.delete(effect);
}

function clockAt(combat: Combat.Implementation, { round, turn }: Moment): Clock {
  return { combat: combat.id, round, turn, combatant: combat.turns[turn]?.id ?? null };
}

function clockOf(effect: Effect): Clock | null {
  return (foundry.utils.getProperty(effect, CLOCK_PATH) as Clock | undefined) ?? null;
}
