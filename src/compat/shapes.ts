// An area is drawn by Foundry itself: as a measured template on 13, and as a region on 14, which has no templates.
import type { Figure, Shape } from "../rules/map/area.ts";
import { SLACK } from "../rules/map/body.ts";
import type { PlacedArea } from "../rules/map/placed-area.ts";
import { isFoundry14 } from "./generation.ts";

/** What templates and regions have in common. The pinned types know neither 14's regions nor that templates are gone. */
export interface ShapeDocument {
  readonly id: string;
  readonly isOwner: boolean;
  readonly _source: Template & { flags: object; shapes?: RegionShape[] };
  update(data: object, options?: object): Promise<unknown>;
  delete(): Promise<unknown>;
}

interface Template {
  readonly t?: string;
  readonly x?: number;
  readonly y?: number;
  readonly direction?: number;
  readonly distance?: number;
  readonly angle?: number;
  readonly width?: number;
}

interface RegionShape {
  readonly type?: string;
  readonly radius?: number;
  readonly length?: number;
  readonly angle?: number;
  readonly width?: number;
  readonly x?: number;
  readonly y?: number;
  readonly rotation?: number;
}

interface ShapeHolder {
  getEmbeddedCollection(name: string): { contents: ShapeDocument[] };
  createEmbeddedDocuments(name: string, data: object[], options: object): Promise<ShapeDocument[] | undefined>;
}

const TEMPLATES: Record<Shape, string> = { circle: "circle", cone: "cone", line: "ray", emanation: "circle" };
const COLOUR = "#ff8a3d";
/** These are `CONST.REGION_VISIBILITY`. */
const [GAMEMASTER, ALWAYS] = [1, 2];

export function shapeDocumentName(): "Region" | "MeasuredTemplate" {
  return isFoundry14() ? "Region" : "MeasuredTemplate";
}

export function shapesOn(scene: Scene.Implementation): ShapeDocument[] {
  return (scene as unknown as ShapeHolder).getEmbeddedCollection(shapeDocumentName()).contents;
}

export interface NewShape {
  readonly id: string;
  readonly name: string;
  readonly flags: object;
  /** Players are not shown it. */
  readonly isSecret: boolean;
}

/** It belongs to this user, who can then move it. */
export async function createShape(
  scene: Scene.Implementation,
  area: PlacedArea,
  { id, name, flags, isSecret }: NewShape,
): Promise<ShapeDocument | undefined> {
  const ownership = { [game.user.id]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
  const look = isFoundry14()
    ? { name, color: COLOUR, visibility: isSecret ? GAMEMASTER : ALWAYS, ownership }
    : { fillColor: COLOUR, hidden: isSecret };
  const data = { _id: id, flags, ...look, ...shapeData(scene, area) };
  const holder = scene as unknown as ShapeHolder;
  return (await holder.createEmbeddedDocuments(shapeDocumentName(), [data], { keepId: true }))?.[0];
}

/** A template measures in the scene's units, and a region in pixels. */
export function shapeData({ grid }: Scene.Implementation, area: PlacedArea): object {
  const { shape, size, angle, width, direction, level } = area;
  const [x, y] = [Math.round(area.origin.x), Math.round(area.origin.y)];
  if (!isFoundry14()) {
    const units = grid.distance / grid.size;
    return { t: TEMPLATES[shape], x, y, direction, angle, distance: size * units, width: width * units };
  }
  const outline =
    shape === "line"
      ? { type: "line", length: size, width, rotation: direction }
      : shape === "cone"
        ? { type: "cone", radius: size, angle, rotation: direction }
        : { type: "circle", radius: size };
  // Foundry clips a region at walls only if it is on exactly one level.
  const clipped = level !== null && { levels: [level], restriction: { enabled: true, type: "move" } };
  return { shapes: [{ ...outline, x, y }], ...clipped };
}

/** Where a shape now is. Null for a region that has been given an outline with no origin, such as a polygon. */
export function placeOfShape({ _source }: ShapeDocument): { x: number; y: number; direction: number } | null {
  const [first] = _source.shapes ?? [{ ..._source, rotation: _source.direction }];
  const { x, y, rotation = 0 } = first ?? {};
  return x === undefined || y === undefined ? null : { x, y, direction: rotation };
}

/** The measures of a figure as its shape now has them. Null if it has been given another kind of outline. */
export function measuresOfShape(
  { grid }: Scene.Implementation,
  { _source }: ShapeDocument,
  figure: Figure,
): Omit<Figure, "shape"> | null {
  const { shape } = figure;
  const { t, distance = 0, shapes } = _source;
  const pixels = grid.size / grid.distance;
  const [drawn, another]: RegionShape[] = shapes ?? [
    { ..._source, length: distance * pixels, width: (_source.width ?? 0) * pixels },
  ];
  const isOfKind = shapes ? drawn?.type === (shape === "emanation" ? "circle" : shape) : t === TEMPLATES[shape];
  if (!drawn || another || !isOfKind) return null;
  const { radius, length = 0, angle = figure.angle, width = figure.width } = drawn;
  return {
    size: radius ?? length,
    angle: shape === "cone" ? angle : figure.angle,
    width: shape === "line" ? width : figure.width,
  };
}

/** Whether a shape has a figure's outline and measures, wherever it lies. */
export function isDrawnAs(scene: Scene.Implementation, shape: ShapeDocument, figure: Figure): boolean {
  const drawn = measuresOfShape(scene, shape, figure);
  return !!drawn && (["size", "angle", "width"] as const).every((key) => Math.abs(drawn[key] - figure[key]) < SLACK);
}
