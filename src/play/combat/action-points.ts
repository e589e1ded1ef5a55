import { actorOnCard } from "../../data/card/card-actors.ts";
import { changesOn } from "../../data/card/card-changes.ts";
import type { PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import type { CombatAction } from "../../rules/combat/combat.ts";
import { isDown } from "../../rules/combat/damage.ts";
import { Refusal } from "../commands/refusal.ts";
import { roundOf } from "./round.ts";

/** What an action takes from the actor's pools. Nothing outside combat, where no round would refill them. */
export function actionCost(actor: PlayableActor, action: CombatAction): Record<string, number> {
  const { combat } = actor.system.creature.ruleset;
  if (!combat?.actions || !combat.automation.actionPoints || roundOf(actor) === null) return {};
  return { [combat.actions.pool]: 0 - combat.actions.costs[action] };
}

/** Why the actor should not take an action now. These limits are our defaults, so a user may go ahead anyway. */
export function objectionTo(actor: PlayableActor, action: CombatAction): Refusal | null {
  const { name, system } = actor;
  const { ruleset, pools } = system.creature;
  if (isDown(system.creature)) return objectionToActing(actor);
  for (const [pool, shift] of Object.entries(actionCost(actor, action))) {
    if ((pools[pool]?.value ?? 0) + shift < 0)
      return new Refusal("noActions", { name, pool: term(ruleset, `pool.${pool}`) });
  }
  const limit = ruleset.combat?.automation.actionPoints ? ruleset.combat.attacksPerRound : undefined;
  if (action !== "strike" || limit === undefined || attacksThisRound(actor) < limit) return null;
  return new Refusal("attackLimit", { name, limit });
}

/** Why the actor should do nothing at all, in a combat or outside one. */
export function objectionToActing({ name, system }: PlayableActor): Refusal | null {
  return isDown(system.creature) ? new Refusal("down", { name }) : null;
}

export function throwUnlessOverridden(objection: Refusal | null, anyway: boolean | undefined): void {
  if (objection && !anyway) throw objection;
}

/** Counted from the cards, so that an Undo or a rewound round leaves no tally to mend. */
function attacksThisRound(actor: PlayableActor): number {
  const now = roundOf(actor);
  if (now === null) return 0;
  return game.messages.contents.flatMap((card) =>
    changesOn(card).filter(
      (entry) =>
        entry.attack && entry.round === now && !entry.undone && actorOnCard(card, entry.actor)?.uuid === actor.uuid,
    ),
  ).length;
}
