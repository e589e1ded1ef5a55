// Reads a scene's zones from the effects of their casters. It builds an unlinked token's actor only if that has a zone.
import { placeOfShape, shapesOn } from "../compat/shapes.ts";
import { effectsIn, type History } from "../rules/history/history.ts";
import type { GivenZone } from "../rules/history/vitals.ts";
import type { PlacedArea } from "../rules/map/placed-area.ts";
import { provenanceOf } from "./effect-flags.ts";
import type { PlayableActor } from "./types.ts";

export interface StoredZone {
  /** The id of its effect, which its shape has too. */
  readonly id: string;
  readonly caster: PlayableActor;
  readonly zone: GivenZone;
}

/** As much of an actor's stored data as can hold a zone. An unlinked token stores only what differs from its base. */
interface Holder {
  readonly effects?: readonly { readonly _id: string | null }[];
  readonly system?: { readonly history?: History };
}

/** The zones that were made on these scenes, with those that have ended and that an Undo could bring back. */
export function zonesOn(...scenes: Scene.Implementation[]): StoredZone[] {
  const zonesOf = (source: unknown, actor: () => Actor.Implementation | null): StoredZone[] =>
    [...zonesIn(source as Holder | null)].flatMap(([id, zone]) => {
      const caster = scenes.some((scene) => scene.id === zone.area.scene) ? actor() : null;
      return caster?.isPlayable() && caster.uuid === zone.by ? { id, caster, zone } : [];
    });
  return [
    ...game.actors.contents.flatMap((actor) => zonesOf(actor._source, () => actor)),
    ...scenes
      .flatMap(({ tokens }) => tokens.contents)
      .flatMap((token) => (token.actorLink ? [] : zonesOf(token._source.delta, () => token.actor))),
  ];
}

function zonesIn(source: Holder | null): Map<string, GivenZone> {
  const zones = new Map<string, GivenZone>();
  for (const { id, zone } of effectsIn(source?.system?.history ?? [])) if (zone) zones.set(id, zone);
  for (const effect of source?.effects ?? []) {
    const zone = provenanceOf(effect)?.zone;
    if (zone && effect._id) zones.set(effect._id, zone);
  }
  return zones;
}

/** A GM may have dragged or turned a zone's shape. */
export function areaOfZone(scene: Scene.Implementation, { id, zone: { area } }: StoredZone): PlacedArea {
  const shape = shapesOn(scene).find((each) => each.id === id);
  const place = shape && placeOfShape(shape);
  return place ? { ...area, origin: { ...area.origin, x: place.x, y: place.y }, direction: place.direction } : area;
}
