import { usesKey } from "../../rules/abilities/costs.ts";
import type { Vitals } from "../../rules/creature/change.ts";
import { caughtUp, unpackHistory, type History } from "../../rules/creature/history.ts";
import { own } from "../../rules/records.ts";
import type { PlayableActor } from "../types.ts";

/** The effect that switching a status on has made. Every status of ours has a fixed id for it. */
export function effectOfStatus({ effects }: Actor.Implementation, id: string): ActiveEffect.Implementation | undefined {
  const effectId = CONFIG.statusEffects.find((status) => status.id === id)?._id;
  return typeof effectId === "string" ? effects.get(effectId) : undefined;
}

/** The conditions that an actor has by their own switch. `actor.statuses` also holds those that other effects give. */
export function switchedConditions(actor: PlayableActor): string[] {
  const { conditions } = actor.system.creature.ruleset;
  return [...actor.statuses].filter((id) => own(conditions, id) && effectOfStatus(actor, id)?.disabled === false);
}

export function vitalsOf(actor: PlayableActor): Vitals {
  const { creature, rested, gameSession } = actor.system;
  return {
    pools: creature.state.pools,
    conditions: switchedConditions(actor),
    rested,
    gameSession,
    uses: usesSpentBy(actor),
  };
}

function usesSpentBy({ items }: PlayableActor): Vitals["uses"] {
  const uses: Record<string, number> = {};
  for (const { id, system } of items) {
    // A module's item type has no such field.
    const { usesSpent = {} } = system as { usesSpent?: Record<string, number> };
    for (const [ability, spent] of Object.entries(usesSpent))
      if (spent > 0) uses[usesKey({ key: `${id}.${ability}` })] = spent;
  }
  return uses;
}

/** The actor's history, up to how it stands now. */
export function historyOf(actor: PlayableActor): History {
  return caughtUp(actor.system.creature, unpackHistory(actor.system._source.history), vitalsOf(actor));
}
