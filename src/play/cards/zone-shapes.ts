// A zone's shape follows from its caster's effect. So no action writes it, and it is back when an Undo brings the effect back.
import { isOnLevel } from "../../compat/levels.ts";
import {
  createShape,
  isDrawnAs,
  measuresOfShape,
  placeOfShape,
  shapeData,
  shapeDocumentName,
  shapesOn,
  type ShapeDocument,
} from "../../compat/shapes.ts";
import { bodyOf, terrainOf } from "../../data/scene-map.ts";
import { hasRunOut } from "../../data/effect-lifetime.ts";
import { areaOfZone, MOVED_ZONES, movedZonesOn, zonesOn, type StoredZone } from "../../data/zones.ts";
import { t } from "../../i18n.ts";
import { canGlow } from "../../rules/abilities/area.ts";
import { castOf } from "../../rules/cards/zone-effect.ts";
import { drawnAround } from "../../rules/map/area.ts";
import { lengthBetween, SLACK } from "../../rules/map/body.ts";
import type { PlacedArea } from "../../rules/map/placed-area.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { openHooks } from "../base/hooks.ts";
import { tokenOn } from "../base/measure.ts";
import { ReadingWorld } from "../changes/foundry-world.ts";
import { isLeadingTab } from "../commands/gm-tabs.ts";
import { afterOwnWrite } from "../commands/own-writes.ts";
import { keepLights, type Drawing } from "./zone-lights.ts";

/** Whatever can begin or end a zone, move an emanation, or reveal a caster. */
const HOOKS = [
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
  "realmspire.effectsChanged",
  "deleteActor",
  "createToken",
  "updateToken",
  "deleteToken",
  "updateChatMessage",
  "userConnected",
];

/** The shapes that this client is deleting, which ends no zone. */
const erased = new WeakSet<ShapeDocument>();
let work: Promise<unknown> = Promise.resolve();
let isDue = false;

/** Keeps a shape for each zone, and ends a zone whose shape a GM deletes. */
export function keepShapesWithZones(): void {
  if (!game.user.isGM) return;
  for (const hook of [...HOOKS, `update${shapeDocumentName()}`]) openHooks().on(hook, drawSoon);
  afterOwnWrite<ShapeDocument>(shapeDocumentName(), ["Delete"], (shape) => {
    const zone = markOf(shape) && !erased.has(shape) && zonesOn(...game.scenes).find(({ id }) => id === shape.id);
    if (zone) effectOf(zone)?.delete().catch(console.warn);
  });
  drawSoon();
}

function drawSoon(): void {
  if (isDue) return;
  isDue = true;
  work = work.then(drawAll).catch(console.warn);
}

async function drawAll(): Promise<void> {
  isDue = false;
  if (!game.user.isActiveGM || !isLeadingTab()) return;
  const zones = zonesOn(...game.scenes);
  for (const scene of game.scenes)
    await draw(
      scene,
      zones.filter(({ zone }) => zone.area.scene === scene.id),
    );
}

async function draw(scene: Scene.Implementation, zones: readonly StoredZone[]): Promise<void> {
  await keepPlaces(scene, zones);
  const wanted = new Map(zones.map((zone) => [zone.id, drawingOf(scene, zone)]));
  for (const shape of shapesOn(scene)) {
    const [mark, drawing] = [markOf(shape), wanted.get(shape.id)];
    if (!mark) continue;
    if (drawing?.isSecret !== mark.isSecret || (drawing.area.rim ?? 0) !== mark.rim) {
      erased.add(shape);
      await shape.delete();
    } else if (!liesAs(scene, shape, drawing.area)) await shape.update(shapeData(scene, drawing.area));
  }
  for (const [id, drawing] of wanted) {
    if (!drawing || shapesOn(scene).some((shape) => shape.id === id)) continue;
    const { area, isSecret } = drawing;
    await createShape(scene, area, {
      id,
      name: t("Zone.name"),
      flags: { [SYSTEM_ID]: { zone: { id, isSecret, rim: area.rim ?? 0 } } },
      isSecret,
    });
  }
  await keepLights(scene, wanted);
}

function liesAs(scene: Scene.Implementation, shape: ShapeDocument, area: PlacedArea): boolean {
  const place = placeOfShape(shape);
  const isInPlace = !!place && lengthBetween(place, area.origin) <= SLACK && isOnLevel(shape, area.level);
  return isInPlace && isDrawnAs(scene, shape, area);
}

/** Notes how a GM has dragged, turned or resized a shape, and then forgets the places of the zones that are gone for good. */
async function keepPlaces(scene: Scene.Implementation, zones: readonly StoredZone[]): Promise<void> {
  const known = movedZonesOn(scene);
  const moved = zones.flatMap(({ id, source, zone: { area } }) => {
    const shape = shapesOn(scene).find((each) => each.id === id);
    const place = shape && area.shape !== "emanation" && placeOfShape(shape);
    const measures = shape && measuresOfShape(scene, shape, area);
    if (!place || !measures) return [];
    const noted = known.find((each) => each.source === source);
    const last = noted ?? { ...area.origin, direction: area.direction };
    const isResized = !isDrawnAs(scene, shape, { ...area, ...noted?.measures });
    const hasTurned = area.shape !== "circle" && Math.abs(place.direction - last.direction) > 0.5;
    return hasTurned || isResized || lengthBetween(place, last) > SLACK ? { source, ...place, measures } : [];
  });
  if (moved.length === 0) return;
  const isAmong = (list: readonly { source: string }[], source: string): boolean =>
    list.some((each) => each.source === source);
  const kept = known.filter(({ source }) => isAmong(zones, source) && !isAmong(moved, source));
  await scene.update(foundry.utils.expandObject({ [MOVED_ZONES]: [...kept, ...moved] }) as object);
}

function effectOf({ id, caster }: StoredZone): ActiveEffect.Implementation | undefined {
  const effect = caster.effects.get(id);
  return effect && !effect.disabled && !hasRunOut(effect) ? effect : undefined;
}

/** Null for a zone that has ended, and for an emanation whose caster has left the scene. */
function drawingOf(scene: Scene.Implementation, stored: StoredZone): Drawing | null {
  const { caster, zone } = stored;
  const cast = effectOf(stored) && castOf(new ReadingWorld(), zone);
  if (!cast) return null;
  const { hidden, seenBy, token: first = "" } = cast.side;
  const isSecret = hidden === true || seenBy !== null;
  const glow = (canGlow(zone.area) && cast.activation.zone?.glow) || "unlit";
  if (zone.area.shape !== "emanation") return { area: areaOfZone(scene, stored), isSecret, glow };
  const token = tokenOn(scene, caster, [first]);
  const body = token && bodyOf(token);
  if (!body) return null;
  const area = { ...drawnAround(zone.area, body, terrainOf(scene).grid), origin: body.centre, level: body.level };
  return { area, isSecret: isSecret || token.hidden, glow };
}

/** A copy that a user has pasted has a zone's mark but not its id, and is theirs to keep. */
function markOf({ id, _source }: ShapeDocument): { isSecret: boolean; rim: unknown } | null {
  const mark: unknown = foundry.utils.getProperty(_source.flags, `${SYSTEM_ID}.zone`);
  const isOwn = typeof mark === "object" && mark !== null && "id" in mark && mark.id === id;
  return isOwn ? { isSecret: "isSecret" in mark && mark.isSecret === true, rim: "rim" in mark ? mark.rim : 0 } : null;
}
