// Reads a scene's documents as the plain values of `rules/map/`. It needs no canvas, so any client can read any scene.
import { levelOf, levelsOf } from "../compat/levels.ts";
import { roundedMetres } from "../rules/combat/distance.ts";
import { spacesWithoutGrid, type Body, type Grid, type Point } from "../rules/map/body.ts";
import type { Terrain, Wall } from "../rules/map/walls.ts";

/** By the numbers of `CONST.GRID_TYPES`. */
const GRID_KINDS: readonly Grid["kind"][] = ["none", "square", "hexRows", "hexRows", "hexColumns", "hexColumns"];
/** By the numbers of `CONST.WALL_DIRECTIONS`, which Foundry 14 renames, as it does `CONST.WALL_SENSE_TYPES`. */
const WALL_SIDES: readonly Wall["side"][] = ["both", "left", "right"];
const [NO_RESTRICTION, LIMITED, PROXIMITY, DISTANCE] = [0, 10, 30, 40];

export function terrainOf(scene: Scene.Implementation): Terrain {
  const { type, size, distance } = scene.grid;
  const { NONE } = CONST.WALL_DOOR_TYPES;
  const closed = scene.walls.filter(({ door, ds }) => door === NONE || ds !== CONST.WALL_DOOR_STATES.OPEN);
  return {
    grid: { kind: GRID_KINDS[type] ?? "none", size },
    walls: closed.map((wall) => readWall(wall, size / distance)),
  };
}

/** The edges of the whole canvas, padding included, past which a token would be lost. */
export function edgesOf({ dimensions: { width, height } }: Scene.Implementation): Wall[] {
  const [first, last] = [
    { x: 0, y: 0 },
    { x: width, y: height },
  ];
  return [
    { x: width, y: 0 },
    { x: 0, y: height },
  ].flatMap((to) =>
    [first, last].map((from): Wall => ({ from, to, stopsMovement: true, sight: "clear", side: "both", levels: [] })),
  );
}

function readWall(wall: WallDocument.Implementation, pixelsPerUnit: number): Wall {
  const [x, y, toX, toY] = wall.c;
  const sight: number = wall.sight ?? NO_RESTRICTION;
  const length = sight === PROXIMITY || sight === DISTANCE ? (wall.threshold.sight ?? 0) * pixelsPerUnit : 0;
  return {
    from: { x, y },
    to: { x: toX, y: toY },
    stopsMovement: Boolean(wall.move),
    sight: sight === NO_RESTRICTION ? "clear" : sight === LIMITED ? "limited" : "blocked",
    ...(length > 0 && { threshold: { passes: sight === PROXIMITY ? "nearer" : "further", length } }),
    side: WALL_SIDES[wall.dir ?? 0] ?? "both",
    levels: levelsOf(wall),
  };
}

/** Null if the scene's units are not a length that is known. */
export function pixelsPerMetre({ grid }: Scene.Implementation): number | null {
  const metres = roundedMetres(grid.distance, grid.units);
  return metres ? grid.size / metres : null;
}

/** A place on a token's way. What it leaves out is as the token has it now. */
export interface Waypoint extends Point {
  readonly elevation?: number | undefined;
  readonly level?: string | undefined;
  /** How the token got here, as a key of `CONFIG.Token.movement.actions`. */
  readonly action?: string | undefined;
}

/** A token's own `x`, `y` and `elevation` follow its animation, so its stored place is read. Null if it is on no scene. */
export function bodyOf(token: TokenDocument.Implementation, place?: Waypoint): Body | null {
  const grid = token.parent?.grid;
  if (!grid) return null;
  const stored = { ...token._source, ...place } as unknown as Parameters<TokenDocument["getCenterPoint"]>[0];
  const { x, y } = token.getCenterPoint(stored);
  const centre = { x, y, z: ((place?.elevation ?? token._source.elevation) * grid.size) / grid.distance };
  const [width, height] = [token._source.width * grid.size, token._source.height * grid.size];
  const occupied = token.getOccupiedGridSpaceOffsets(stored).map((offset) => grid.getCenterPoint(offset));
  const spaces = occupied.length > 0 ? occupied : spacesWithoutGrid(centre, width, height, grid.size);
  return { centre, width, height, spaces, level: place?.level ?? levelOf(token) };
}

/** The place at which a token would stand on a point, a whole number of spaces from where it is. Null off the canvas. */
export function placeOn(token: TokenDocument.Implementation, point: Point): Point | null {
  const [scene, body] = [token.parent, bodyOf(token)];
  if (!scene || !body) return null;
  const { grid, dimensions } = scene;
  if (point.x < 0 || point.y < 0 || point.x > dimensions.width || point.y > dimensions.height) return null;
  const snapped = ({ x, y }: Point): Point =>
    GRID_KINDS[grid.type] === "none" ? { x, y } : grid.getCenterPoint(grid.getOffset({ x, y }));
  const [start, end] = [snapped(body.centre), snapped(point)];
  // A token of several spaces could otherwise reach over the edge.
  const kept = (place: number, size: number, room: number): number =>
    Math.round(size > grid.size ? Math.max(Math.min(place, room - size), 0) : place);
  return {
    x: kept(token._source.x + end.x - start.x, body.width, dimensions.width),
    y: kept(token._source.y + end.y - start.y, body.height, dimensions.height),
  };
}
