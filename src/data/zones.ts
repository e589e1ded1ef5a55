// Reads a scene's zones from the effects of their casters. It builds an unlinked token's actor only if that has a zone.
import * as v from "valibot";
import { measuresOfShape, placeOfShape, shapesOn } from "../compat/shapes.ts";
import { effectsIn, type History } from "../rules/history/history.ts";
import type { GivenZone } from "../rules/history/vitals.ts";
import type { PlacedArea } from "../rules/map/placed-area.ts";
import { SYSTEM_ID } from "../settings.ts";
import { provenanceOf } from "./effect-flags.ts";
import type { PlayableActor } from "./types.ts";

export interface StoredZone {
  /** The id of its effect, which its shape has too. */
  readonly id: string;
  /** It names the use that made it, and so stays the same when Luck makes the zone again. */
  readonly source: string;
  readonly caster: PlayableActor;
  readonly zone: GivenZone;
}

/** A scene keeps the places and sizes that a GM has given its zones, since a zone that ends and comes back has a new shape. */
export const MOVED_ZONES = `flags.${SYSTEM_ID}.movedZones`;
const MovedZones = v.array(
  v.object({
    source: v.string(),
    x: v.number(),
    y: v.number(),
    direction: v.number(),
    measures: v.optional(v.object({ size: v.number(), angle: v.number(), width: v.number() })),
  }),
);

export function movedZonesOn(scene: Scene.Implementation): v.InferOutput<typeof MovedZones> {
  const stored = foundry.utils.getProperty(scene, MOVED_ZONES);
  return v.is(MovedZones, stored) ? stored : [];
}

/** As much of an actor's stored data as can hold a zone. An unlinked token stores only what differs from its base. */
interface Holder {
  readonly effects?: readonly { readonly _id: string | null }[];
  readonly system?: { readonly history?: History };
}

/** The zones that were made on these scenes, with those that have ended and that an Undo could bring back. */
export function zonesOn(...scenes: Scene.Implementation[]): StoredZone[] {
  const zonesOf = (holder: unknown, actor: () => Actor.Implementation | null): StoredZone[] =>
    zonesIn(holder as Holder | null).flatMap(({ id, source, zone }) => {
      const caster = scenes.some((scene) => scene.id === zone.area.scene) ? actor() : null;
      return caster?.isPlayable() && caster.uuid === zone.by ? { id, source, caster, zone } : [];
    });
  return [
    ...game.actors.contents.flatMap((actor) => zonesOf(actor._source, () => actor)),
    ...scenes
      .flatMap(({ tokens }) => tokens.contents)
      .flatMap((token) => (token.actorLink ? [] : zonesOf(token._source.delta, () => token.actor))),
  ];
}

function zonesIn(holder: Holder | null): Omit<StoredZone, "caster">[] {
  const zones = new Map<string, Omit<StoredZone, "caster">>();
  const present = (holder?.effects ?? []).map((effect) => ({ ...provenanceOf(effect), id: effect._id }));
  for (const { id, source = "", zone } of [...effectsIn(holder?.system?.history ?? []), ...present])
    if (id && zone) zones.set(id, { id, source, zone });
  return [...zones.values()];
}

/** A GM may have dragged, turned or resized a zone's shape. */
export function areaOfZone(scene: Scene.Implementation, { id, source, zone: { area } }: StoredZone): PlacedArea {
  const shape = shapesOn(scene).find((each) => each.id === id);
  const last = movedZonesOn(scene).find((each) => each.source === source);
  const drawn = shape && measuresOfShape(scene, shape, area);
  const [place, measures] = drawn ? [placeOfShape(shape), drawn] : [last, last?.measures];
  return place
    ? { ...area, ...measures, origin: { ...area.origin, x: place.x, y: place.y }, direction: place.direction }
    : area;
}
