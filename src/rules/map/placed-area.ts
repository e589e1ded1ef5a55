import * as v from "valibot";
import { SHAPES } from "./area.ts";

const Finite = v.pipe(v.number(), v.finite());

/** Where a user has put an area, as a command carries it. */
export const Aim = v.object({
  /** The scene's id. */
  scene: v.string(),
  origin: v.object({ x: Finite, y: Finite, z: Finite }),
  direction: Finite,
  pitch: Finite,
  level: v.nullable(v.string()),
});
export type Aim = v.InferOutput<typeof Aim>;

/** An area on a scene, as a card stores it. An emanation's size is the radius that is drawn for it. */
export const PlacedArea = v.object({
  ...Aim.entries,
  shape: v.picklist(SHAPES),
  size: Finite,
  angle: Finite,
  width: Finite,
  /** The part of an emanation's radius that its user takes up. */
  rim: v.optional(Finite),
});
export type PlacedArea = v.InferOutput<typeof PlacedArea>;
