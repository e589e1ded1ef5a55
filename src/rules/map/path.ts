import { SLACK, type Body, type Grid } from "./body.ts";

/** One place on a token's way. */
export interface Step {
  readonly body: Body;
  /** It was teleported here, and so passed through nothing on the way. */
  readonly isJump: boolean;
}

/** With no grid, a way is looked at in steps of this part of a space. */
const FINE_STEP = 0.25;

/** Whether a token that goes from step to step comes from outside a place into it, even if it then leaves again. */
export function enters(steps: readonly Step[], grid: Grid, isInside: (body: Body) => boolean): boolean {
  const bodies = steps.flatMap(({ body, isJump }, index) => {
    const last = steps[index - 1]?.body;
    return last && !isJump ? [...bodiesBetween(last, body, grid), body] : [body];
  });
  const inside = bodies.map(isInside);
  return inside.some((isIn, index) => isIn && inside[index - 1] === false);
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
