import { lengthBetween, SLACK, spaceNearest, stepFrom, type Body, type Grid, type Point } from "./body.ts";
import { pushAway } from "./push.ts";
import { isAcrossWall, wallsOn, type Terrain } from "./walls.ts";

const BEARINGS = [0, 90, 180, 270, 45, 135, 225, 315];
const MOST_SPACES = 6;

/**
 * How far a body that was put down on a point must move to the nearest room that no other takes, no wall runs through,
 * and no wall cuts off from the point. Null if there is none.
 */
export function stepToFreeSpace(body: Body, point: Point, others: readonly Body[], terrain: Terrain): Point | null {
  const { grid } = terrain;
  const walls = wallsOn(terrain, body.level);
  const fits = (by: Point): boolean => isClearOf(body, others, grid, by) && !isAcrossWall(body, walls, grid, by);
  if (fits({ x: 0, y: 0 })) return { x: 0, y: 0 };
  // A large body may begin on both sides of a wall, so only its space on the point looks for the way.
  const start = grid.kind === "none" ? point : spaceNearest(body, point);
  const scout = { ...body, centre: { ...body.centre, x: start.x, y: start.y }, spaces: [start] };
  for (let spaces = 1; spaces <= MOST_SPACES; spaces++) {
    for (const degrees of bearingsAt(spaces)) {
      const { by } = pushAway(scout, stepFrom(start, degrees + 180, grid.size), spaces * grid.size, terrain);
      if (fits(by)) return by;
    }
  }
  return null;
}

/** The rows and diagonals come first, and then enough of the bearings between them to meet each space so far out. */
function bearingsAt(spaces: number): number[] {
  const parts = 2 * spaces - 1;
  return Array.from({ length: parts }, (_, part) => BEARINGS.map((degrees) => degrees + (45 * part) / parts)).flat();
}

/** Whether a body would overlap none of the others, once it has moved by so much. Each is as tall as its shorter side. */
export function isClearOf(body: Body, others: readonly Body[], grid: Grid, by: Point = { x: 0, y: 0 }): boolean {
  const { centre, width, height, level } = body;
  return others.every(
    (other) =>
      other.level !== level ||
      centre.z + SLACK >= other.centre.z + Math.min(other.width, other.height) ||
      other.centre.z + SLACK >= centre.z + Math.min(width, height) ||
      isBeside(body, other, grid, by),
  );
}

/** Whether two bodies would not overlap as seen from above, once the first has moved by so much. */
function isBeside(
  { centre, width, height, spaces }: Body,
  other: Body,
  { kind, size }: Grid,
  { x, y }: Point,
): boolean {
  const isHex = kind.startsWith("hex");
  // No box has the outline of several hexes.
  if (isHex && spaces.length + other.spaces.length > 2) {
    const moved = spaces.map((space) => ({ x: space.x + x, y: space.y + y }));
    return moved.every((space) => other.spaces.every((theirs) => lengthBetween(space, theirs) > size / 2));
  }
  // The boxes of neighbouring hexes overlap by a quarter.
  const share = isHex ? 0.35 : 0.5;
  return (
    Math.abs(centre.x + x - other.centre.x) + SLACK >= (width + other.width) * share ||
    Math.abs(centre.y + y - other.centre.y) + SLACK >= (height + other.height) * share
  );
}
