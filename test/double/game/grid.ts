// From `common/grid/base.d.mts` and `square.d.mts` in the types, and the API documentation of 13 and 14
// (`foundry.grid.types`: GridCoordinates3D, ElevatedPoint and GridMeasurePathResult).
import type { Source } from "../protocol.ts";
import { notModelled, strict } from "../strict.ts";

const [GRIDLESS, SQUARE] = [0, 1];

/** A square grid has Foundry's default rule, by which a diagonal step counts as one. */
export function createGrid({ type, size, distance, units }: Source): Source {
  if (type !== GRIDLESS && type !== SQUARE) notModelled("A hexagonal grid");
  const isGridless = type === GRIDLESS;
  return strict("grid", {
    type,
    size,
    distance,
    units,
    isGridless,
    getCenterPoint: ({ i, j }: Source) => ({ x: (j + 0.5) * size, y: (i + 0.5) * size }),
    measurePath([from, to, ...more]: Source[]) {
      if (more.length > 0) notModelled("A path of several segments");
      const rise = ((to.elevation ?? 0) - (from.elevation ?? 0)) / distance;
      const steps = [(to.x - from.x) / size, (to.y - from.y) / size, rise].map(Math.abs);
      const length = isGridless ? Math.hypot(...steps) : Math.max(...steps);
      return strict("measurePath()", { distance: length * distance, spaces: isGridless ? 0 : Math.round(length) });
    },
  });
}
