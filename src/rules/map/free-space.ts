import { SLACK, stepFrom, type Body, type Grid, type Point } from "./body.ts";
import { pushAway } from "./push.ts";
import type { Terrain } from "./walls.ts";

const BEARINGS = [0, 90, 180, 270, 45, 135, 225, 315];
const MOST_SPACES = 6;

/** How far a body must move to reach the nearest room that no other takes and no wall cuts off. It stays if there is none. */
export function stepToFreeSpace(body: Body, others: readonly Body[], terrain: Terrain): Point {
  const { centre } = body;
  for (let spaces = 1; spaces <= MOST_SPACES; spaces++) {
    for (const degrees of BEARINGS) {
      const behind = stepFrom(centre, degrees + 180, terrain.grid.size);
      const { by } = pushAway(body, behind, spaces * terrain.grid.size, terrain);
      if (isClearOf(body, others, terrain.grid, by)) return by;
    }
  }
  return { x: 0, y: 0 };
}

/** Whether a body would overlap none of the others, once it has moved by so much. Each is as tall as its shorter side. */
export function isClearOf(body: Body, others: readonly Body[], grid: Grid, { x, y }: Point = { x: 0, y: 0 }): boolean {
  const { centre, width, height, level } = body;
  // The boxes of neighbouring hexes overlap by a quarter.
  const share = grid.kind.startsWith("hex") ? 0.35 : 0.5;
  return others.every(
    (other) =>
      other.level !== level ||
      centre.z + SLACK >= other.centre.z + Math.min(other.width, other.height) ||
      other.centre.z + SLACK >= centre.z + Math.min(width, height) ||
      Math.abs(centre.x + x - other.centre.x) + SLACK >= (width + other.width) * share ||
      Math.abs(centre.y + y - other.centre.y) + SLACK >= (height + other.height) * share,
  );
}
