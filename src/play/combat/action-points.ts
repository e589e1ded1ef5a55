import type { PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import type { CombatAction } from "../../rules/combat/combat.ts";
import { isDown } from "../../rules/combat/damage.ts";
import { publicName } from "../cards/names.ts";
import { Refusal } from "../commands/refusal.ts";
import { combatOf } from "./combatants.ts";
import { actionsThisRound } from "./round-counters.ts";

/** An ability's plain `action` takes one Action Point. */
type Action = CombatAction | "action";

/** What an action takes from the actor's pools. Nothing outside combat, where no round would refill them. */
export function actionCost(actor: PlayableActor, action: Action): Record<string, number> | undefined {
  const { combat } = actor.system.creature.ruleset;
  const cost = action === "action" ? 1 : combat?.actions?.costs[action];
  if (!cost || !combat?.actions || !combat.automation.actionPoints || !combatOf(actor)) return undefined;
  return { [combat.actions.pool]: 0 - cost };
}

/** Why the actor should not take an action now. These limits are our defaults, so a user may go ahead anyway. */
export function objectionTo(actor: PlayableActor, action: Action, creature = actor.system.creature): Refusal | null {
  const { ruleset, pools } = creature;
  const name = publicName(actor);
  if (isDown(creature)) return new Refusal("down", { name });
  for (const [pool, shift] of Object.entries(actionCost(actor, action) ?? {})) {
    if ((pools[pool]?.value ?? 0) + shift < 0)
      return new Refusal("noActions", { name, pool: term(ruleset, `pool.${pool}`) });
  }
  const limit = ruleset.combat?.automation.actionPoints ? ruleset.combat.attacksPerRound : undefined;
  if (action !== "strike" || limit === undefined) return null;
  const attacks = actionsThisRound(actor).filter((taken) => taken === "strike");
  return attacks.length < limit ? null : new Refusal("attackLimit", { name, limit });
}

/** Why the actor should do nothing at all, in a combat or outside one. */
export function objectionToActing(actor: PlayableActor): Refusal | null {
  return isDown(actor.system.creature) ? new Refusal("down", { name: publicName(actor) }) : null;
}

export function throwUnlessOverridden(objection: Refusal | null, anyway: boolean | undefined): void {
  if (objection && !anyway) throw objection;
}
