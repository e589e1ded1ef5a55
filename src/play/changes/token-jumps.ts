import { bodyOf, edgesOf, placeOn, terrainOf } from "../../data/scene-map.ts";
import type { Move } from "../../rules/cards/changes.ts";
import type { JumpOrder } from "../../rules/cards/world.ts";
import type { Participant } from "../../rules/history/participant.ts";
import { lengthBetween, type Body, type Point } from "../../rules/map/body.ts";
import { stepToFreeSpace } from "../../rules/map/free-space.ts";
import { tokenOn } from "../base/measure.ts";
import { tokenOf } from "../base/names.ts";
import { hasFallen } from "./token-room.ts";
import type { Transaction } from "./transaction.ts";

type Token = TokenDocument.Implementation;

/** Plans a teleport, or a change of places. Neither takes a token to another scene, level or height. */
export function planJump(transaction: Transaction, subject: Participant, order: JumpOrder): Move[] {
  const { world, context } = transaction;
  const { swaps, other, area, tokens } = order;
  const chosen = [...tokens, ...context.tokens];
  const named = tokenOf(world.actorOf(subject), tokens);
  const token = named && tokens.includes(named.uuid) ? named : tokenOf(world.actorOf(subject), chosen);
  const scene = token?.parent;
  const body = token && bodyOf(token, world.mover.placeOf(token));
  if (!token || !scene || !body) return [];
  const partner = other && tokenOn(scene, world.actorOf(other), chosen);
  const theirs = partner && bodyOf(partner, world.mover.placeOf(partner));
  const goal = area
    ? area.scene === scene.id && area.level === body.level && area.origin
    : theirs?.level === body.level && theirs.centre;
  if (!goal) return [];
  const travellers: [Participant, Token, Point][] = [[subject, token, goal]];
  if (swaps && other && partner) travellers.push([other, partner, body.centre]);
  const others = scene.tokens.contents.flatMap((each) =>
    travellers.some(([, traveller]) => traveller === each) || !takesRoom(world, each)
      ? []
      : (bodyOf(each, world.mover.placeOf(each)) ?? []),
  );
  const landings: { actor: string; traveller: Token; to: Point }[] = [];
  for (const [{ id: actor }, traveller, point] of travellers) {
    const to = landingOf(traveller, point, others);
    // If one has no room, nobody moves.
    if (!to) return [];
    landings.push({ actor, traveller, to });
    if (takesRoom(world, traveller)) others.push(...[bodyOf(traveller, to) ?? []].flat());
  }
  return landings.flatMap(({ actor, traveller, to }): Move | [] => {
    const from = world.mover.placeOf(traveller);
    if (lengthBetween(from, to) === 0) return [];
    transaction.update(traveller, to);
    return { actor, token: traveller.uuid, from, to, isJump: true };
  });
}

/** As for a push, hidden and fallen tokens take up no room. */
function takesRoom(world: Transaction["world"], token: Token): boolean {
  return !token.hidden && !hasFallen(world, token);
}

/** The free place that is nearest to a point, if there is one. */
function landingOf(token: Token, point: Point, others: readonly Body[]): Point | null {
  const [scene, place] = [token.parent, placeOn(token, point)];
  const landed = place && bodyOf(token, place);
  if (!scene || !place || !landed) return null;
  const { grid, walls } = terrainOf(scene);
  const step = stepToFreeSpace(landed, point, others, { grid, walls: [...walls, ...edgesOf(scene)] });
  return step && { x: place.x + step.x, y: place.y + step.y };
}
