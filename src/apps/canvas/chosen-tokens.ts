import type { PlayableActor } from "../../data/types.ts";

export function actorsOf(tokens: Iterable<foundry.canvas.placeables.Token.Implementation>): PlayableActor[] {
  return [...new Set([...tokens].flatMap(({ actor }) => (actor?.isPlayable() ? [actor] : [])))];
}

export function targetedActors(): PlayableActor[] {
  return actorsOf(game.user.targets);
}

export function selectedActors(): PlayableActor[] {
  return actorsOf(canvas.tokens?.controlled ?? []);
}
