import { lengthBetween, SLACK, type Body, type Grid } from "./body.ts";

/** One place on a token's way. */
export interface Step {
  readonly body: Body;
  /** It was teleported here, and so passed through nothing on the way. */
  readonly isJump: boolean;
}

/** With no grid, a way is looked at in steps of this part of a space. */
const FINE_STEP = 0.25;

/** How far a token goes in one step until it comes from outside a place into it. Null if it does not. */
export function lengthToEntry(
  from: Body,
  { body, isJump }: Step,
  grid: Grid,
  isInside: (body: Body) => boolean,
): number | null {
  const bodies = [from, ...(isJump ? [] : bodiesBetween(from, body, grid)), body];
  const inside = bodies.map(isInside);
  const entry = bodies.find((_, index) => inside[index] && inside[index - 1] === false);
  return entry ? lengthBetween(from.centre, entry.centre) : null;
}

function bodiesBetween(from: Body, to: Body, { kind, size }: Grid): Body[] {
  const [x, y, z] = [to.centre.x - from.centre.x, to.centre.y - from.centre.y, to.centre.z - from.centre.z];
  // On squares, a diagonal step is one space.
  const across = kind === "square" ? Math.max(Math.abs(x), Math.abs(y)) : Math.hypot(x, y);
  const count = Math.ceil((Math.max(across, Math.abs(z)) - SLACK) / (kind === "none" ? size * FINE_STEP : size));
  return Array.from({ length: Math.max(count - 1, 0) }, (_, index) => {
    const part = (index + 1) / count;
    const { centre, spaces } = from;
    return {
      ...from,
      centre: { x: centre.x + x * part, y: centre.y + y * part, z: centre.z + z * part },
      spaces: spaces.map((space) => ({ x: space.x + x * part, y: space.y + y * part })),
    };
  });
}
