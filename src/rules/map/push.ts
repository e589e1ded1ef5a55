import { bearing, lengthBetween, SLACK, stepFrom, type Body, type Grid, type Point } from "./body.ts";
import { stopsMovement, wallsOn, type Terrain } from "./walls.ts";

export interface Push {
  /** What is added to the token's place. */
  readonly by: Point;
  /** As a ruler would count it, with a diagonal square as one. */
  readonly length: number;
  readonly hitWall: boolean;
}

/** With no grid, a token slides in steps of this part of a space. */
const FINE_STEP = 0.1;

/** Straight away from a point, in whole spaces along the nearest line of the grid, until a wall. */
export function pushAway(body: Body, from: Point, length: number, terrain: Terrain): Push {
  const { grid } = terrain;
  if (lengthBetween(from, body.centre) <= SLACK) return { by: { x: 0, y: 0 }, length: 0, hitWall: false };
  const step = stepAlong(bearing(from, body.centre), grid);
  const stride = grid.kind === "none" ? grid.size * FINE_STEP : grid.size;
  // A push of 1 m would otherwise move nobody on a grid of 5 feet.
  const wanted = Math.max(Math.floor((length + SLACK) / stride), length > 0 ? 1 : 0);
  // With no grid, it is the token's edge that meets the wall, and that is half a space ahead of a space's centre.
  const lead = grid.kind === "none" ? 0.5 / FINE_STEP - 0.01 : 0;
  const walls = wallsOn(terrain, body.level);
  const isBlocked = (steps: number): boolean =>
    body.spaces.some(({ x, y }) =>
      stopsMovement(walls, { x, y }, { x: x + step.x * (steps + lead), y: y + step.y * (steps + lead) }),
    );
  let steps = 0;
  while (steps < wanted && !isBlocked(steps + 1)) steps += 1;
  // Adding zero turns the -0 of a rounded fraction into 0.
  const by = { x: Math.round(step.x * steps) + 0, y: Math.round(step.y * steps) + 0 };
  return { by, length: steps * stride, hitWall: steps < wanted };
}

/** A pull is a push from the opposite side, which ends in the last space before the point. */
export function pullToward(body: Body, to: Point, length: number, terrain: Terrain): Push {
  const { centre, spaces } = body;
  const { kind, size } = terrain.grid;
  const apart = (space: Point): number =>
    kind === "square" ? Math.max(Math.abs(space.x - to.x), Math.abs(space.y - to.y)) : lengthBetween(space, to);
  const room = Math.min(...spaces.map(apart)) - size;
  const opposite = { x: 2 * centre.x - to.x, y: 2 * centre.y - to.y };
  return pushAway(body, opposite, room + SLACK < size ? 0 : Math.min(length, room), terrain);
}

function stepAlong(degrees: number, { kind, size }: Grid): Point {
  const zero = { x: 0, y: 0 };
  const nearest = (every: number, first = 0): number => Math.round((degrees - first) / every) * every + first;
  if (kind === "none") return stepFrom(zero, degrees, size * FINE_STEP);
  if (kind !== "square") return stepFrom(zero, nearest(60, kind === "hexRows" ? 0 : 30), size);
  const { x, y } = stepFrom(zero, nearest(45), 1);
  return { x: Math.round(x) * size, y: Math.round(y) * size };
}
