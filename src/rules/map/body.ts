// Everything in this folder is in a scene's pixels, heights included. The y axis points down the screen.

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Point3 extends Point {
  readonly z: number;
}

export interface Grid {
  /** Hexes in rows have neighbours to the east and west, and hexes in columns to the north and south. */
  readonly kind: "none" | "square" | "hexRows" | "hexColumns";
  /** From the centre of a space to the centre of the next. */
  readonly size: number;
}

/** The room that a token takes up. */
export interface Body {
  readonly centre: Point3;
  readonly width: number;
  readonly height: number;
  /** The centre of each space that it stands on. There is at least one. */
  readonly spaces: readonly Point[];
  /** One of Foundry 14's levels, or null in a scene that has none. */
  readonly level: string | null;
}

/** Hex centres are irrational and Foundry stores whole pixels, so a place may be out by this much. */
export const SLACK = 1;

/** With no grid, a token stands on as many spaces as fit in it. */
export function spacesWithoutGrid(centre: Point, width: number, height: number, size: number): Point[] {
  const along = (middle: number, length: number): number[] => {
    const count = Math.max(Math.round(length / size), 1);
    return Array.from({ length: count }, (_, index) => middle + ((index + 0.5) / count - 0.5) * length);
  };
  return along(centre.y, height).flatMap((y) => along(centre.x, width).map((x) => ({ x, y })));
}

/** A point for each cube that it fills. A token is taken to be as tall as its shorter side. */
export function cubesOf({ spaces, centre, width, height }: Body, { size }: Grid): Point3[] {
  const layers = Math.max(Math.round(Math.min(width, height) / size), 1);
  return Array.from({ length: layers }, (_, layer) => centre.z + layer * size).flatMap((z) =>
    spaces.map(({ x, y }) => ({ x, y, z })),
  );
}

/** The centre of the body's space that is nearest to a point. */
export function spaceNearest({ spaces }: Body, point: Point): Point {
  return spaces.reduce((best, space) => (lengthBetween(space, point) < lengthBetween(best, point) ? space : best));
}

/** The middle of the spaces that it stands on. A small token may itself stand in a corner of its space. */
export function middleOf({ centre, spaces }: Body): Point3 {
  return spaces.length === 1 ? { ...centre, ...spaces[0] } : centre;
}

export function lengthBetween(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** In degrees clockwise from the east, as Foundry counts them, from 0 up to 360. */
export function bearing(from: Point, to: Point): number {
  return (toDegrees(Math.atan2(to.y - from.y, to.x - from.x)) + 360) % 360;
}

export function stepFrom({ x, y }: Point, degrees: number, length: number): Point {
  return { x: x + Math.cos(toRadians(degrees)) * length, y: y + Math.sin(toRadians(degrees)) * length };
}

export const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;
export const toDegrees = (radians: number): number => (radians * 180) / Math.PI;
