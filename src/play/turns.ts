import { refilling } from "../rules/recovery.ts";
import { TOP_OF_ROUND } from "../rules/turns.ts";
import { ownerIntent } from "./alter.ts";
import { claim } from "./claim.ts";
import { actorsIn } from "./combatants.ts";
import { countRounds, endRunningEffects } from "./durations.ts";

const askRefill = ownerIntent("refillForRound", {}, ({ system }) => refilling(system.creature, "round"));

export async function startRound(combat: Combat.Implementation, round: number): Promise<void> {
  await countRounds(combat, { round, turn: TOP_OF_ROUND });
  if (await claim(combat, `${round}`)) await refillPools(combat);
}

/** Damage comes before effects end, so that burning for two rounds always hurts twice. */
export async function startTurn(
  combat: Combat.Implementation,
  combatant: Combatant.Implementation,
  { round, turn, skipped }: Combat.TurnEventContext,
): Promise<void> {
  if (!skipped && !combatant.isDefeated) await dealTurnDamage(combat, combatant, round);
  await countRounds(combat, { round, turn });
}

export async function finishCombat(combat: Combat.Implementation): Promise<void> {
  if (!combat.started) return;
  await endRunningEffects(combat);
  await refillPools(combat);
}

async function refillPools(combat: Combat.Implementation): Promise<void> {
  await Promise.all(actorsIn(combat).map((actor) => askRefill(actor, {})));
}

async function dealTurnDamage(
  combat: Combat.Implementation,
  { id, actor }: Combatant.Implementation,
  round: number,
): Promise<void> {
  if (!actor?.isPlayable() || !(await claim(combat, `${round}.${id}`))) return;
}
