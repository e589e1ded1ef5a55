import {
  bearing,
  lengthBetween,
  SLACK,
  spaceNearest,
  stepFrom,
  toRadians,
  type Body,
  type Grid,
  type Point,
} from "./body.ts";
import { isAcrossWall, stopsMovement, wallsOn, type Terrain } from "./walls.ts";

export interface Push {
  /** What is added to the token's place. */
  readonly by: Point;
  /** As a ruler would count it, with a diagonal square as one. */
  readonly length: number;
  readonly hitWall: boolean;
}

/** With no grid, a token slides in steps of this part of a space. */
const FINE_STEP = 0.1;
const ZERO: Point = { x: 0, y: 0 };

/** Whether a body may end its move once it has gone so far. */
type HasRoom = (by: Point) => boolean;

/** Straight away from a point, in whole spaces, until a wall. It ends at the last place with room. */
export function pushAway(body: Body, from: Point, length: number, terrain: Terrain, hasRoom?: HasRoom): Push {
  const { grid } = terrain;
  if (lengthBetween(from, body.centre) <= SLACK) return { by: ZERO, length: 0, hitWall: false };
  const degrees = bearing(from, body.centre);
  const stride = strideOn(grid);
  // A push of 1 m would otherwise move nobody on a grid of 5 feet.
  const wanted = Math.max(Math.floor((length + SLACK) / stride), length > 0 ? 1 : 0);
  // With no grid, it is the token's edge that meets the wall, and that is half a space ahead of a space's centre.
  const lead = grid.kind === "none" ? grid.size / 2 - stride / 100 : 0;
  const walls = wallsOn(terrain, body.level);
  // A large body is stopped by the end of a wall too, unless that wall runs through it already.
  const solid = walls.filter((wall) => wall.side === "both" && !isAcrossWall(body, [wall], grid, ZERO));
  const isBlocked = (last: Point, next: Point): boolean =>
    isAcrossWall(body, solid, grid, stepFrom(next, degrees, lead)) ||
    body.spaces.some((space) => stopsMovement(walls, sum(space, last), stepFrom(sum(space, next), degrees, lead)));
  const path: Point[] = [];
  for (let last = ZERO; path.length < wanted;) {
    const next = stepAlong(last, degrees, grid);
    if (isBlocked(last, next)) break;
    path.push(next);
    last = next;
  }
  // Adding zero turns the -0 of a rounded fraction into 0.
  const places = path.map(({ x, y }) => ({ x: Math.round(x) + 0, y: Math.round(y) + 0 }));
  const steps = places.findLastIndex((by) => hasRoom?.(by) ?? true) + 1;
  return { by: places[steps - 1] ?? ZERO, length: steps * stride, hitWall: path.length < wanted };
}

/** A pull is a push from the opposite side, which ends in the last space before the point. */
export function pullToward(body: Body, to: Point, length: number, terrain: Terrain, hasRoom?: HasRoom): Push {
  const { centre, spaces } = body;
  const { grid } = terrain;
  const room = Math.min(...spaces.map((space) => lengthOnGrid(space, to, grid))) - grid.size;
  const front = spaceNearest(body, to);
  const opposite = { x: centre.x + front.x - to.x, y: centre.y + front.y - to.y };
  return pushAway(body, opposite, room + SLACK < strideOn(grid) ? 0 : Math.min(length, room), terrain, hasRoom);
}

/** The point from which a body is pushed by another. On a grid, the line goes through their nearest spaces. */
export function pointOfPush(pusher: Body, body: Body, { kind }: Grid): Point {
  const near = spaceNearest(pusher, body.centre);
  const front = spaceNearest(body, near);
  if (kind === "none" || lengthBetween(near, front) <= SLACK) return pusher.centre;
  return { x: body.centre.x + near.x - front.x, y: body.centre.y + near.y - front.y };
}

function strideOn({ kind, size }: Grid): number {
  return kind === "none" ? size * FINE_STEP : size;
}

/** The length of the shortest walk, on which a diagonal square counts as one. */
function lengthOnGrid(from: Point, to: Point, { kind }: Grid): number {
  if (kind === "none") return lengthBetween(from, to);
  const across = (degrees: number): number =>
    Math.abs((to.x - from.x) * Math.cos(toRadians(degrees)) + (to.y - from.y) * Math.sin(toRadians(degrees)));
  if (kind === "square") return Math.max(across(0), across(90));
  // Each step crosses one line of hexes, and those lines are closer together than the hexes in them.
  return Math.max(...(kind === "hexRows" ? [30, 90, 150] : [0, 60, 120]).map(across)) / Math.sin(toRadians(60));
}

/** Of the two spaces ahead, the one that is nearer to the line that runs from zero in a direction. */
function stepAlong(last: Point, degrees: number, { kind, size }: Grid): Point {
  if (kind === "none") return stepFrom(last, degrees, size * FINE_STEP);
  const [every, first] = kind === "square" ? [45, 0] : [60, kind === "hexRows" ? 0 : 30];
  const toward = (round: (turns: number) => number): Point => {
    const { x, y } = stepFrom(ZERO, round((degrees - first) / every) * every + first, 1);
    return sum(
      last,
      kind === "square" ? { x: Math.round(x) * size, y: Math.round(y) * size } : { x: x * size, y: y * size },
    );
  };
  const aside = ({ x, y }: Point): number =>
    Math.abs(x * Math.sin(toRadians(degrees)) - y * Math.cos(toRadians(degrees)));
  const [left, right] = [toward(Math.floor), toward(Math.ceil)];
  return aside(right) < aside(left) - SLACK ? right : left;
}

function sum(a: Point, b: Point): Point {
  return { x: a.x + b.x, y: a.y + b.y };
}
