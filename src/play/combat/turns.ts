import { isNewer } from "../../data/format.ts";
import { term } from "../../i18n.ts";
import { savesDue } from "../../rules/combat/damage.ts";
import { refilling } from "../../rules/creature/recovery.ts";
import type { SaveRule } from "../../rules/games/ruleset.ts";
import { TOP_OF_ROUND, turnDamages } from "../../rules/combat/turns.ts";
import { ownerIntent } from "../commands/owner-intent.ts";
import { claim } from "./claim.ts";
import { actorsIn, isAutomated } from "./combatants.ts";
import { countRounds, endRunningEffects } from "./durations.ts";
import { requirePlayable } from "../commands/refusal.ts";
import { rollDamage } from "../actions/use/roll-damage.ts";
import { save } from "../actions/test/save.ts";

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
  if (!skipped && savesOf(combatant, "turn").length > 0 && (await claim(combat, `${round}.${combatant.id}.save`))) {
    await makeSaves(combatant, "turn");
  }
  await countRounds(combat, { round, turn });
}

export async function finishCombat(combat: Combat.Implementation): Promise<void> {
  if (!combat.started) return;
  await endRunningEffects(combat);
  await refillPools(combat);
  const fighters = new Map(combat.combatants.map((combatant) => [combatant.actor, combatant]));
  for (const combatant of fighters.values()) await makeSaves(combatant, "combatEnd");
}

function savesOf({ actor }: Combatant.Implementation, moment: SaveRule["when"]): string[] {
  if (!actor?.isPlayable() || isNewer(actor) || !isAutomated("saves", actor)) return [];
  return savesDue(actor.system.creature).flatMap(([key, { when }]) => (when === moment ? [key] : []));
}

async function makeSaves(combatant: Combatant.Implementation, moment: SaveRule["when"]): Promise<void> {
  const { actor, hidden, token } = combatant;
  for (const key of savesOf(combatant, moment)) {
    await save(requirePlayable(actor), key, { visibility: hidden || token?.hidden ? "gm" : "public" });
  }
}

async function refillPools(combat: Combat.Implementation): Promise<void> {
  const actors = actorsIn(combat).filter((actor) => !isNewer(actor) && isAutomated("actionPoints", actor));
  await Promise.all(actors.map((actor) => askRefill(actor, {})));
}

async function dealTurnDamage(
  combat: Combat.Implementation,
  { id, actor, hidden, token }: Combatant.Implementation,
  round: number,
): Promise<void> {
  if (!actor?.isPlayable() || isNewer(actor) || !isAutomated("burning", actor)) return;
  // Read first: while this client claims the turn, another may already be ending its effects.
  const { creature } = actor.system;
  if (!(await claim(combat, `${round}.${id}`))) return;
  for (const { condition, dice } of turnDamages(creature)) {
    await rollDamage(null, {
      formula: dice,
      title: term(creature.ruleset, `condition.${condition}`),
      targets: [actor],
      ignoreArmor: true,
      applyAtOnce: true,
      visibility: hidden || token?.hidden ? "gm" : "public",
    });
  }
}
