import { isOnLevel, onLevel } from "../../compat/levels.ts";
import type { Glow } from "../../rules/abilities/area.ts";
import type { PlacedArea } from "../../rules/map/placed-area.ts";
import { isSame } from "../../rules/records.ts";
import { SYSTEM_ID } from "../../settings.ts";

/** A zone as it now lies on its scene. */
export interface Drawing {
  readonly area: PlacedArea;
  readonly isSecret: boolean;
  readonly glow: Glow;
}

/** Keeps an ambient light, under the zone's id, in the middle of each zone that has one. A GM may restyle it. */
export async function keepLights(
  scene: Scene.Implementation,
  zones: ReadonlyMap<string, Drawing | null>,
): Promise<void> {
  for (const light of scene.lights.contents) {
    const { _id: id, x, y, elevation, hidden } = light._source;
    // A copy that a user has pasted has a zone's mark but not its id, and is theirs to keep.
    if (!id || foundry.utils.getProperty(light._source.flags, `${SYSTEM_ID}.zone`) !== id) continue;
    const drawing = zones.get(id);
    if (!drawing) await light.delete();
    else if (!isSame({ x, y, elevation, hidden }, placeOf(scene, drawing)) || !isOnLevel(light, drawing.area.level))
      await light.update({ ...placeOf(scene, drawing), ...onLevel(drawing.area.level) });
    // Radii that a GM has typed stand until the zone itself changes in size.
    const size = foundry.utils.getProperty(light._source.flags, `${SYSTEM_ID}.zoneSize`);
    if (drawing && size && size !== Math.round(drawing.area.size)) await light.update(sizeOf(scene, id, drawing));
  }
  for (const [id, drawing] of zones) {
    if (!drawing || drawing.glow === "unlit" || scene.lights.has(id)) continue;
    await scene.createEmbeddedDocuments("AmbientLight", [lightFor(scene, id, drawing)], { keepId: true });
  }
}

/** A light measures in the scene's units. */
function inUnits({ grid }: Scene.Implementation, pixels: number): number {
  return (pixels * grid.distance) / grid.size;
}

function placeOf(
  scene: Scene.Implementation,
  { area: { origin }, isSecret }: Drawing,
): { x: number; y: number; elevation: number; hidden: boolean } {
  return { x: Math.round(origin.x), y: Math.round(origin.y), elevation: inUnits(scene, origin.z), hidden: isSecret };
}

function sizeOf(scene: Scene.Implementation, id: string, { area, glow }: Drawing): object {
  const radius = inUnits(scene, area.size);
  const config = {
    bright: glow === "dimLight" ? 0 : radius,
    dim: glow === "brightLight" ? 2 * radius : radius,
    negative: glow === "darkness",
  };
  return { config, flags: { [SYSTEM_ID]: { zone: id, zoneSize: Math.round(area.size) } } };
}

function lightFor(scene: Scene.Implementation, id: string, drawing: Drawing): object {
  return { _id: id, ...placeOf(scene, drawing), ...onLevel(drawing.area.level), ...sizeOf(scene, id, drawing) };
}
