import { roundsOf } from "../../compat/effect-duration.ts";
import { isNewer } from "../../data/format.ts";
import { haveRoundsPassed, TOP_OF_ROUND, type Moment } from "../../rules/combat/turns.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { claim } from "./claim.ts";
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
  const combat = actor && combatOf(actor);
  return combat ? clockAt(combat, { round: combat.round, turn: combat.turn ?? TOP_OF_ROUND }) : null;
}

/** The round in which an effect will end, if its rounds are being counted. */
export function lastRoundOf(effect: Effect): number | null {
  const [rounds, clock] = [roundsOf(effect), clockOf(effect)];
  return rounds && clock && !effect.disabled && game.combats.has(clock.combat ?? "") ? clock.round + rounds : null;
}

/** Ends the effects whose rounds are over, and starts counting for those that were waiting for a combat. */
export async function countRounds(combat: Combat.Implementation, now: Moment): Promise<void> {
  for (const effect of timedEffects(combat)) {
    const step = `${now.round}.${now.turn}.${effect.uuid}`;
    const clock = clockOf(effect);
    if (clock?.combat === combat.id) {
      const place = combat.turns.findIndex(({ id }) => id === clock.combatant);
      const since = place < 0 ? clock : { round: clock.round, turn: place };
      if (haveRoundsPassed(roundsOf(effect) ?? 0, since, now) && (await claim(combat, step))) await end(effect);
    } else if (effect.active && lastRoundOf(effect) === null && (await claim(combat, step))) {
      await effect.update({ [CLOCK_PATH]: clockAt(combat, now) });
    }
  }
}

/** Rounds are counted only in a combat, so what was running in one ends with it. */
export async function endRunningEffects(combat: Combat.Implementation): Promise<void> {
  for (const effect of timedEffects(combat)) if (clockOf(effect)?.combat === combat.id) await end(effect);
}

function timedEffects(combat: Combat.Implementation): Effect[] {
  return actorsIn(combat)
    .filter((actor) => !isNewer(actor))
    .flatMap((actor) => Array.from(actor.allApplicableEffects()))
    .filter((effect) => !effect.disabled && roundsOf(effect) !== null);
}

/** An effect is switched off, to be used again. A condition's own effect must go, or it could not be switched on. */
function end(effect: Effect): Promise<unknown> {
  return CONFIG.statusEffects.some(({ _id }) => _id === effect.id)
    ? effect.delete()
    : effect.update({ disabled: true });
}

function clockAt(combat: Combat.Implementation, { round, turn }: Moment): Clock {
  return { combat: combat.id, round, turn, combatant: combat.turns[turn]?.id ?? null };
}

function clockOf(effect: Effect): Clock | null {
  return (foundry.utils.getProperty(effect, CLOCK_PATH) as Clock | undefined) ?? null;
}
