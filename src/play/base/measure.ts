import { convert, type Distance } from "../../rules/combat/distance.ts";
import { spacesWithoutGrid } from "../../rules/map/body.ts";
import { chosenTokens, isMaskedFor, tokenOf } from "./names.ts";

type Token = TokenDocument.Implementation;

/** With no grid, tokens that stand corner to corner are this many spaces apart, or a little less. */
const TOUCHING_SPACES = 1.5;

/** Null unless both have a token on one scene, whose units are known. `chosen` are UUIDs of tokens. */
export function distanceBetween(
  actor: Actor.Implementation,
  target: Actor.Implementation,
  chosen?: readonly string[],
): Distance | null {
  const tokens = tokensBetween(actor, target, chosen);
  return tokens && measure(...tokens);
}

/** The token of each, or null unless they are on one scene. */
export function tokensBetween(
  actor: Actor.Implementation,
  target: Actor.Implementation,
  chosen: readonly string[] = chosenTokens(),
): [Token, Token] | null {
  const to = tokenOf(target, chosen);
  const from = to?.parent && tokenOn(to.parent, actor, chosen);
  return from && to ? [from, to] : null;
}

/** Of an actor's tokens on a scene: the chosen one, or else one that is not hidden. */
export function tokenOn(
  scene: Scene.Implementation,
  actor: Actor.Implementation,
  chosen: readonly string[] = chosenTokens(),
): Token | undefined {
  const own = scene.tokens.filter((token) =>
    actor.token ? token.uuid === actor.token.uuid : token.actorLink && token.actorId === actor.id,
  );
  return own.find(({ uuid }) => chosen.includes(uuid)) ?? own.find(({ hidden }) => !hidden) ?? own[0];
}

/** The distance as far as a user may know it. Where a hidden token stands is a secret. */
export function knownDistance(
  actor: Actor.Implementation,
  target: Actor.Implementation,
  user: User.Implementation,
  chosen?: readonly string[],
): Distance | null {
  return isMaskedFor(target, user, chosen) ? null : distanceBetween(actor, target, chosen);
}

/** Between the nearest spaces of two tokens on one scene, as Foundry's ruler counts. It needs no canvas. */
export function measure(from: Token, to: Token): Distance | null {
  const grid = from.parent?.grid;
  if (!grid) return null;
  const paths = pointsOf(from, grid).flatMap((start) =>
    pointsOf(to, grid).map((end) => grid.measurePath([start, end], {})),
  );
  const nearest = paths.reduce((best, path) => (path.distance < best.distance ? path : best));
  const { distance } = nearest;
  const metres = convert(distance, grid.units, "m");
  const isAdjacent = grid.isGridless ? distance <= TOUCHING_SPACES * grid.distance : nearest.spaces <= 1;
  return metres === null ? null : { metres, isAdjacent };
}

/** A token's own `x`, `y` and `elevation` follow its animation, so its stored place is read. */
function pointsOf(token: Token, grid: foundry.grid.BaseGrid): { x: number; y: number; elevation: number }[] {
  const stored = token._source as unknown as Parameters<Token["getCenterPoint"]>[0];
  const { width, height, elevation } = token._source;
  const occupied = token.getOccupiedGridSpaceOffsets(stored).map((offset) => grid.getCenterPoint(offset));
  const spaces =
    occupied.length > 0
      ? occupied
      : spacesWithoutGrid(token.getCenterPoint(stored), width * grid.size, height * grid.size, grid.size);
  return spaces.map(({ x, y }) => ({ x, y, elevation }));
}
