import type { PlayableActor } from "../../data/types.ts";
import { SIDES_LIMIT } from "../../rules/cards/state.ts";
import { Refusal } from "../../rules/refusal.ts";

export function actorsOf(tokens: Iterable<foundry.canvas.placeables.Token.Implementation>): PlayableActor[] {
  return [...new Set([...tokens].flatMap(({ actor }) => (actor?.isPlayable() ? [actor] : [])))];
}

export function targetedActors(): PlayableActor[] {
  return actorsOf(game.user.targets);
}

export function selectedActors(): PlayableActor[] {
  return actorsOf(canvas.tokens?.controlled ?? []);
}

/** The targets of an action by these actors, who are left out. */
export function targetsBesides(actors: readonly PlayableActor[]): PlayableActor[] {
  const targets = targetedActors().filter((target) => !actors.some(({ uuid }) => uuid === target.uuid));
  if (targets.length > SIDES_LIMIT) throw new Refusal("targetLimit", { max: SIDES_LIMIT });
  return targets;
}
