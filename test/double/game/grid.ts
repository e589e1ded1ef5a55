// From `common/grid/base.d.mts`, `square.d.mts` and `hexagonal.d.mts` in the types, and the API documentation of 13 and
// 14 (`foundry.grid.types`: GridCoordinates3D, ElevatedPoint and GridMeasurePathResult).
import type { Source } from "../protocol.ts";
import { notModelled, strict } from "../strict.ts";

const [GRIDLESS, SQUARE, HEXODDR, HEXEVENR, HEXODDQ, HEXEVENQ] = [0, 1, 2, 3, 4, 5];

/** From one row of hexes to the next, in spaces. A hex is 4/3 of that from point to point. */
const PITCH = Math.sqrt(3) / 2;

function squares(size: number, isGridless: boolean) {
  return {
    sizeX: size,
    sizeY: size,
    getCenterPoint: ({ i, j }: Source) => ({ x: (j + 0.5) * size, y: (i + 0.5) * size }),
    getOffset: ({ x, y }: Source) => ({ i: Math.floor(y / size), j: Math.floor(x / size) }),
    spacesBetween(from: Source, to: Source, rise: number): number {
      const steps = [(to.x - from.x) / size, (to.y - from.y) / size, rise].map(Math.abs);
      return isGridless ? Math.hypot(...steps) : Math.max(...steps);
    },
  };
}

/** Where Foundry puts the first hex is unconfirmed. Nothing rests on that, so long as places are asked of the grid. */
function hexes(size: number, isColumns: boolean, isEven: boolean) {
  // A grid of columns is a grid of rows with its axes swapped.
  const turned = ({ x, y }: Source) => (isColumns ? { x: y, y: x } : { x, y });
  const shiftOf = (line: number) => Math.abs((line + Number(isEven)) % 2) / 2;
  const { x: sizeX, y: sizeY } = turned({ x: size, y: size / PITCH });
  return {
    sizeX,
    sizeY,
    getCenterPoint({ i, j }: Source) {
      const [line, place] = isColumns ? [j, i] : [i, j];
      return turned({ x: (place + 0.5 + shiftOf(line)) * size, y: (line + 2 / 3) * PITCH * size });
    },
    /** It is right only for a point near the centre of a hex. */
    getOffset(point: Source) {
      const { x, y } = turned(point);
      const line = Math.round(y / size / PITCH - 2 / 3) + 0;
      const place = Math.round(x / size - 0.5 - shiftOf(line)) + 0;
      return isColumns ? { i: place, j: line } : { i: line, j: place };
    },
    spacesBetween(from: Source, to: Source, rise: number): number {
      if (rise) notModelled("A height on a hexagonal grid");
      const { x, y } = turned({ x: to.x - from.x, y: to.y - from.y });
      const lines = Math.abs(y) / size / PITCH;
      return Math.round(lines + Math.max(Math.abs(x) / size - lines / 2, 0));
    },
  };
}

/** A square grid has Foundry's default rule, by which a diagonal step counts as one. */
export function createGrid({ type, size, distance, units }: Source): Source {
  const isGridless = type === GRIDLESS;
  const isHexagonal = [HEXODDR, HEXEVENR, HEXODDQ, HEXEVENQ].includes(type);
  if (!isGridless && !isHexagonal && type !== SQUARE) notModelled("This type of grid");
  const { spacesBetween, ...spaces } = isHexagonal
    ? hexes(size, type >= HEXODDQ, type === HEXEVENR || type === HEXEVENQ)
    : squares(size, isGridless);
  return strict("grid", {
    type,
    size,
    distance,
    units,
    isGridless,
    isHexagonal,
    ...spaces,
    measurePath([from, to, ...more]: Source[]) {
      if (more.length > 0) notModelled("A path of several segments");
      const length = spacesBetween(from, to, ((to.elevation ?? 0) - (from.elevation ?? 0)) / distance);
      return strict("measurePath()", { distance: length * distance, spaces: isGridless ? 0 : Math.round(length) });
    },
  });
}
