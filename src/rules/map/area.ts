import {
  bearing,
  cubesOf,
  lengthBetween,
  SLACK,
  spaceNearest,
  toDegrees,
  toRadians,
  type Body,
  type Grid,
  type Point3,
} from "./body.ts";
import { stopsMovement, wallsOn, type Terrain } from "./walls.ts";

export const SHAPES = ["circle", "cone", "line", "emanation"] as const;
export type Shape = (typeof SHAPES)[number];

export interface Figure {
  readonly shape: Shape;
  /** The radius of a circle, the length of a cone or a line, or how far an emanation reaches past its user. */
  readonly size: number;
  /** A cone's opening, in degrees. */
  readonly angle: number;
  /** A line's width. */
  readonly width: number;
}

export interface Placement {
  readonly origin: Point3;
  /** In degrees clockwise from the east. */
  readonly direction: number;
  /** In degrees above the level, for a cone or a line that is aimed at something higher or lower. */
  readonly pitch: number;
  readonly level: string | null;
}

export type Area = Figure & Placement;

/** A circle is centred on the point. The others start at their user, and a cone or a line runs toward the point. */
export function aimAt(shape: Shape, user: Body, point: Point3, grid: Grid, level = user.level): Placement {
  if (shape === "circle") return { origin: point, direction: 0, pitch: 0, level };
  const { centre } = user;
  if (shape === "emanation") return { origin: centre, direction: 0, pitch: 0, level: user.level };
  // From its centre, a large user would spend much of the length on its own body, and a small one on its own space.
  const front = spaceNearest(user, point);
  const isFromFront = lengthBetween(front, centre) > SLACK && lengthBetween(front, point) > SLACK;
  const { x, y } = isFromFront ? front : centre;
  const heights = cubesOf(user, grid).map(({ z }) => z);
  const z = heights.reduce((best, each) => (Math.abs(each - point.z) < Math.abs(best - point.z) ? each : best));
  const origin = { x, y, z };
  const pitch = toDegrees(Math.atan2(point.z - origin.z, lengthBetween(origin, point)));
  return { origin, direction: bearing(origin, point), pitch, level: user.level };
}

/**
 * A token is caught if the centre of any of its spaces is inside, as Foundry 14 has it, with no wall that stops
 * movement on the way there. An emanation spreads from each space of `user`, and from its origin if there is none.
 */
export function catches(area: Area, body: Body, terrain: Terrain, user: Body | null = null): boolean {
  if (area.level !== body.level) return false;
  const origins = area.shape === "emanation" && user ? cubesOf(user, terrain.grid) : [area.origin];
  const cubes = cubesOf(body, terrain.grid);
  return origins.some((origin) =>
    cubes.some(
      (cube) =>
        isInside(area, origin, cube, terrain.grid) && !stopsMovement(wallsOn(terrain, area.level), origin, cube),
    ),
  );
}

function isInside(area: Area, origin: Point3, point: Point3, grid: Grid): boolean {
  const [x, y, z] = [point.x - origin.x, point.y - origin.y, point.z - origin.z];
  const distance = Math.hypot(x, y, z);
  if (area.shape === "circle") return distance <= area.size + SLACK;
  if (area.shape === "emanation") return distance <= area.size + grid.size / 2 + SLACK;
  const [direction, pitch] = [toRadians(area.direction), toRadians(area.pitch)];
  const along = (x * Math.cos(direction) + y * Math.sin(direction)) * Math.cos(pitch) + z * Math.sin(pitch);
  const aside = Math.sqrt(Math.max(distance ** 2 - along ** 2, 0));
  if (area.shape === "line") return along > SLACK && along <= area.size + SLACK && aside <= area.width / 2 + SLACK;
  if (distance <= SLACK || distance > area.size + SLACK) return false;
  return Math.atan2(aside, along) <= toRadians(area.angle / 2) + SLACK / distance;
}

/** An ability states its lengths in metres. */
export function inPixels(figure: Figure, pixelsPerMetre: number): Figure {
  return { ...figure, size: figure.size * pixelsPerMetre, width: figure.width * pixelsPerMetre };
}

/** An emanation as it is drawn around its user, who may have changed in size. `rim` is what its radius has beyond its reach. */
export function drawnAround<Drawn extends Figure & { readonly rim?: number | undefined }>(
  area: Drawn,
  user: Body,
  grid: Grid,
): Drawn & { rim: number } {
  const rim = Math.max(user.width, user.height, grid.size) / 2;
  return { ...area, size: area.size - (area.rim ?? rim) + rim, rim };
}
