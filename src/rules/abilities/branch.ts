import * as v from "valibot";
import { flag, number, option } from "./fields.ts";

const FACE = { min: 1, max: 100 };

/** The "if" of one outcome. */
export const Branch = v.object({
  /** `usual` is for a target who is not spared. `always` is for one who is spared too. */
  on: option("usual", "resisted", "always", "failedBy", "die"),
  margin: number(5, FACE),
  /** All outcomes of an ability that name the same die share one throw of it. */
  die: number(6, { min: 2, max: FACE.max }),
  from: number(5, FACE),
  through: number(6, FACE),
  /** Each target of an ability for several then has a throw of its own. */
  eachTarget: flag(),
});
export type Branch = v.InferOutput<typeof Branch>;

export interface Branched {
  readonly if?: Branch | undefined;
}

/** Whether it asks how the target's test to resist went. */
export function needsResistance({ if: branch }: Branched): boolean {
  return branch !== undefined && branch.on !== "usual" && branch.on !== "die";
}

/** Whether its die, if it names one, has a face in its range. */
export function canDieShow({ if: branch }: Branched): boolean {
  return branch?.on !== "die" || branch.from <= Math.min(branch.through, branch.die);
}

/** Whether it can happen to a target who resists. */
export function outlivesResistance({ if: branch }: Branched): boolean {
  return branch?.on === "resisted" || branch?.on === "always";
}

/** Whether it happens to every target who is not spared. */
export function isCertain({ if: branch }: Branched): boolean {
  return branch === undefined || branch.on === "usual" || branch.on === "always";
}

export function hiddenOfBranch({ on }: Branch): (string | false)[] {
  return [on !== "failedBy" && "margin", ...(on === "die" ? [] : ["die", "from", "through", "eachTarget"])];
}
