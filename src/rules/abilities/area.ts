import * as v from "valibot";
import { SHAPES } from "../map/area.ts";
import { LASTING } from "./duration.ts";
import { flag, number, option, text } from "./fields.ts";

const METRES = { min: 0.5, max: 999, places: 1 };

/** Where a used ability reaches. `size` is a circle's radius, a length, or how far an emanation goes past its user. */
export const AbilityArea = v.object({
  shape: option(...SHAPES),
  size: number(3, METRES),
  /** A cone's opening, in degrees. */
  angle: number(90, { min: 1, max: 360 }),
  /** A line's width. */
  width: number(1, METRES),
});
export type AbilityArea = v.InferOutput<typeof AbilityArea>;

/** How long an area stays. Until then it acts again on those whom `acts` names. */
export const AbilityZone = v.object({
  ...LASTING,
  duration: text("formula"),
  /** What fills a circle or an emanation. Bright light goes on as dim light for as far again. */
  glow: option("unlit", "brightLight", "dimLight", "darkness"),
  acts: option("enterOrStart", "enterOrEnd", "onEntering", "onStart", "onEnd"),
  /** It does nothing to those who are in it as it is made. */
  waits: flag(),
});
export type Glow = v.InferOutput<typeof AbilityZone>["glow"];

/** A creature enters a zone, or starts or ends a turn in it. */
export type ZoneMoment = "enter" | "start" | "end";

const MOMENTS: Record<v.InferOutput<typeof AbilityZone>["acts"], readonly ZoneMoment[]> = {
  enterOrStart: ["enter", "start"],
  enterOrEnd: ["enter", "end"],
  onEntering: ["enter"],
  onStart: ["start"],
  onEnd: ["end"],
};

export function actsAt({ acts }: v.InferOutput<typeof AbilityZone>, moment: ZoneMoment): boolean {
  return MOMENTS[acts].includes(moment);
}

/** Only a round area can be lit, since a light spreads from its middle. */
export function canGlow({ shape }: Pick<AbilityArea, "shape">): boolean {
  return shape === "circle" || shape === "emanation";
}
