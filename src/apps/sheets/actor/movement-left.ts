import { actorsIn, combatantOf } from "../../../data/combatants.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { distanceThisRound } from "../../../play/cards/questions.ts";
import { inUnitsOfSpeed } from "../../../rules/combat/pace.ts";

/** In a combat, what is left of this turn's movement actions, by Foundry's record of where the token has gone. */
export function movementLeft(actor: PlayableActor): string {
  const { creature } = actor.system;
  const allowed = creature.ruleset.moves ? distanceThisRound(actor) : 0;
  if (allowed === 0) return "";
  const token = combatantOf(actor)?.token;
  // A step that is not possible has no finite cost.
  const cost = (token?.movementHistory ?? []).reduce(
    (sum, step) => sum + (Number.isFinite(step.cost) ? step.cost : 0),
    0,
  );
  const moved = inUnitsOfSpeed(creature, cost, token?.parent?.grid.units ?? "");
  if (moved === null) return "";
  const left = Number((allowed - moved).toFixed(1));
  return t(left < 0 ? "Move.over" : "Move.left", { distance: Math.abs(left), allowed });
}

/** None of what the count follows is stored on the actor, so Foundry would not draw its sheet again. */
export function keepMovementCurrent(): void {
  const redraw = (actor: Actor.Implementation | null): void => {
    if (actor?.isPlayable() && actor.system.creature.ruleset.moves) actor.render();
  };
  Hooks.on("updateToken", (token, changes) => {
    if ("_movementHistory" in changes) redraw(token.actor);
  });
  Hooks.on("updateCombatant", ({ actor }) => redraw(actor));
  Hooks.on("updateCombat", (combat, changes) => {
    if ("round" in changes) actorsIn(combat).forEach(redraw);
  });
  Hooks.on("deleteCombat", (combat) => actorsIn(combat).forEach(redraw));
}
