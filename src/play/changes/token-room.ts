import { isFallenNpc } from "../../data/combatants.ts";
import { bodyOf } from "../../data/scene-map.ts";
import type { Body, Grid, Point } from "../../rules/map/body.ts";
import { isClearOf } from "../../rules/map/free-space.ts";
import type { PlannedWorld } from "./planned-world.ts";

type Token = TokenDocument.Implementation;

/**
 * Tells whether a token would have room once it has moved by so much, with the others as the plan has left them. The
 * fallen take up none. Nor does a hidden token, since stopping short of it would give it away.
 */
export function roomFor(world: PlannedWorld, token: Token, body: Body, grid: Grid): (by: Point) => boolean {
  const others = (token.parent?.tokens.contents ?? []).flatMap((other) => {
    const theirs = other !== token && !other.hidden && bodyOf(other, world.mover.placeOf(other));
    return theirs ? { other, theirs } : [];
  });
  // Asking an unlinked token for its actor builds one, so that comes last.
  return (by) => others.every(({ other, theirs }) => isClearOf(body, [theirs], grid, by) || hasFallen(world, other));
}

export function hasFallen(world: PlannedWorld, { actor }: Token): boolean {
  if (!actor?.isPlayable()) return false;
  const { creature } = world.of(actor);
  return creature.conditions.has("dead") || isFallenNpc(actor, creature);
}
