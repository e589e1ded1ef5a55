import * as v from "valibot";
import { vitalsOf } from "../../data/actor/vitals.ts";
import { isNewer } from "../../data/format.ts";
import type { PlayableActor } from "../../data/types.ts";
import { savesDue } from "../../rules/combat/damage.ts";
import { TOP_OF_ROUND } from "../../rules/combat/turns.ts";
import { poolsRefilledBy } from "../../rules/creature/change.ts";
import type { SaveRule } from "../../rules/games/ruleset.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { refreshesAt } from "../abilities/costs.ts";
import { planSave } from "../actions/test/save.ts";
import { deleteEndedEffects } from "../changes/given-effects.ts";
import type { Transaction } from "../changes/transaction.ts";
import { command } from "../commands/command.ts";
import { idOf, requireGm } from "../commands/refusal.ts";
import { actorsIn, combatOf, isAutomated, visibilityOf } from "./combatants.ts";
import { countRounds, endRunningEffects } from "./durations.ts";
import { actOnTurn } from "./turn-abilities.ts";

/** Turns older than this many rounds count as played, should a GM go back to them. */
const ROUNDS_KEPT = 3;

/** How far a combat has been played, so that going back and forward again repeats nothing. */
const Progress = v.object({
  round: v.number(),
  turn: v.number(),
  /** The turns that have started in the latest rounds, as `<round>.<combatant id>`. */
  started: v.array(v.string()),
  ended: v.optional(v.boolean()),
});
export type Progress = v.InferOutput<typeof Progress>;

function progressOf(combat: Combat.Implementation): Progress {
  const stored = foundry.utils.getProperty(combat, `flags.${SYSTEM_ID}.progress`);
  return v.is(Progress, stored) ? stored : { round: 0, turn: TOP_OF_ROUND, started: [] };
}

/** Starts a turn, and its round if that is new. Damage comes before effects end, so two rounds of burning hurt twice. */
const sendTurn = command(
  "startTurn",
  v.object({ combat: v.string(), round: v.number(), turn: v.number(), combatant: v.nullable(v.string()) }),
  async ({ combat: id, round, turn, combatant: combatantId }, transaction) => {
    requireGm(transaction.sender);
    const combat = game.combats.get(id);
    if (!combat) return;
    const progress = progressOf(combat);
    const latest = Math.max(round, progress.round);
    const isKept = (key: string): boolean => Number.parseInt(key) > latest - ROUNDS_KEPT;
    const combatant = combat.combatants.get(combatantId ?? "");
    const key = `${round}.${combatantId}`;
    const isNewTurn = combatant && isKept(key) && !progress.started.includes(key);

    const previous = combat.combatants.get(progress.started.at(-1)?.split(".")[1] ?? "");
    if (isNewTurn && previous) await useAbilities(transaction, previous, "turnEnd", round);
    countRounds(transaction, combat, { round, turn: Math.max(turn - 1, TOP_OF_ROUND) });
    if (round > progress.round) refill(transaction, actorsIn(combat), "round");
    if (isNewTurn) {
      await useAbilities(transaction, combatant, "turnStart", round);
      await makeSaves(transaction, combatant, "turn");
    }
    countRounds(transaction, combat, { round, turn });
    if (!isNewTurn && round <= progress.round) return;
    const started = [...progress.started.filter(isKept), ...(isNewTurn ? [key] : [])];
    storeProgress(transaction, combat, { round: latest, turn: round < latest ? progress.turn : turn, started });
  },
);

/** Those who are still in another combat go on as they are. */
const sendEnd = command("endCombat", v.string(), async (id, transaction) => {
  requireGm(transaction.sender);
  const combat = game.combats.get(id);
  if (!combat || progressOf(combat).ended) return;
  const actors = actorsIn(combat).filter((actor) => !combatOf(actor, combat));
  endRunningEffects(transaction, combat, actors);
  refill(transaction, actors, "combat");
  for (const actor of actors) {
    deleteEndedEffects(transaction, actor);
    const combatant = combat.combatants.find((each) => each.actor === actor);
    if (combatant) await makeSaves(transaction, combatant, "combatEnd");
  }
  if (transaction.changesWorld) storeProgress(transaction, combat, { ...progressOf(combat), ended: true });
});

/** With no combatant, only the round starts. */
export function startTurn(combat: Combat.Implementation, round: number, turn: number | null): Promise<void> {
  const combatant = combat.turns[turn ?? TOP_OF_ROUND]?.id ?? null;
  return sendTurn({ combat: idOf(combat), round, turn: turn ?? TOP_OF_ROUND, combatant });
}

export async function endCombat(combat: Combat.Implementation): Promise<void> {
  if (combat.started) await sendEnd(idOf(combat));
}

/** Foundry moves a combat on, or deletes it, by a write of its own. A GM who dropped out then has left the rest undone. */
export async function catchUpCombat(combat: Combat.Implementation): Promise<void> {
  const { round, turn, ended } = progressOf(combat);
  if (ended) await combat.delete();
  else if (combat.started && (combat.round - round || (combat.turn ?? TOP_OF_ROUND) - turn) > 0) {
    await startTurn(combat, combat.round, combat.turn);
  }
}

function storeProgress(transaction: Transaction, combat: Combat.Implementation, progress: Progress): void {
  transaction.update(combat, { flags: { [SYSTEM_ID]: { progress: { ended: false, ...progress } } } });
}

/** Action Points, and the uses of abilities. */
function refill(transaction: Transaction, actors: PlayableActor[], event: "round" | "combat"): void {
  for (const actor of actors) {
    const { creature, history } = actor.system;
    const fills = isAutomated("actionPoints", actor);
    const back = refreshesAt(actor, event);
    const { uses = {} } = back.refreshes ? vitalsOf(actor) : {};
    const hasUsed = back.refreshes?.some((key) => key in uses);
    const isSpent = poolsRefilledBy(creature.ruleset, "round").some((key) => creature.state.pools[key] !== null);
    // A refill that finds the pools full still counts, should an earlier change be undone.
    const followsChange = history.length > 0 && history.at(-1)?.change.kind !== "round";
    if (hasUsed || (fills && (isSpent || followsChange)))
      transaction.of(actor).change({ kind: fills ? "round" : "shift", ...back });
  }
}

async function makeSaves(
  transaction: Transaction,
  combatant: Combatant.Implementation,
  moment: SaveRule["when"],
): Promise<void> {
  const { actor } = combatant;
  if (!actor?.isPlayable() || combatant.isDefeated || isNewer(actor) || !isAutomated("saves", actor)) return;
  for (const [key, { when }] of savesDue(transaction.creature(actor))) {
    // An earlier save may have settled the matter.
    const isDue = savesDue(transaction.creature(actor)).some(([due]) => due === key);
    if (when === moment && isDue) await planSave(transaction, actor, key, { visibility: visibilityOf(combatant) });
  }
}

async function useAbilities(
  transaction: Transaction,
  combatant: Combatant.Implementation,
  when: "turnStart" | "turnEnd",
  round: number,
): Promise<void> {
  const { actor, isDefeated } = combatant;
  if (!actor?.isPlayable() || isDefeated || isNewer(actor) || transaction.creature(actor).conditions.has("dead"))
    return;
  await actOnTurn(transaction, actor, { when, round }, visibilityOf(combatant));
}
