// From the schemas in `client/documents/region.d.mts` and `common/data/data.d.mts` of the types for 13 and 14.
import { TypeDataModel } from "../data/data-model.ts";
import * as fields from "../data/fields.ts";
import type { Source } from "../protocol.ts";
import { session } from "../session.ts";
import { notModelled } from "../strict.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, flag, group, levels, name, number, ownership, stats, text, typed } from "./schema.ts";

/** The numbers that each type of shape must be given, in pixels and degrees, and the values that it has otherwise. */
const SHAPES: Record<string, { needs: string[]; initial: Source; since: number }> = {
  rectangle: { needs: ["x", "y", "width", "height"], initial: { rotation: 0 }, since: 13 },
  circle: { needs: ["x", "y", "radius"], initial: {}, since: 13 },
  cone: { needs: ["x", "y", "radius", "angle"], initial: { rotation: 0, curvature: "round" }, since: 14 },
  line: { needs: ["x", "y", "length", "width"], initial: { rotation: 0 }, since: 14 },
};

class ShapeField extends fields.ObjectField {
  override _cleanType(value: Source) {
    const shape = SHAPES[value.type];
    if (!shape || shape.since > session.generation) return notModelled(`A region's shape of the type "${value.type}"`);
    const clean = { hole: false, ...shape.initial, ...(session.generation >= 14 && { gridBased: false }) };
    const known = ["type", ...shape.needs, ...Object.keys(clean)];
    return { ...clean, ...Object.fromEntries(Object.entries(value).filter(([key]) => known.includes(key))) };
  }

  override _validateType(value: Source) {
    const missing = SHAPES[value.type]!.needs.find((key) => !Number.isFinite(value[key]));
    if (missing) throw new Error(`${missing}: must be a number`);
  }
}

export class RegionDocument extends ClientDocument {
  static override get metadata() {
    return metadata("Region");
  }

  static override defineSchema() {
    const is14 = session.generation >= 14;
    return {
      ...common("Region"),
      name: name(),
      color: text("#ffffff"),
      shapes: new fields.ArrayField(new ShapeField()),
      elevation: group({ bottom: number(null), top: number(null) }),
      // By default a region is drawn only on its own layer. With 2 it is drawn for everyone.
      visibility: is14 ? number(4, { choices: [0, 1, 2, 3, 4] }) : number(0, { choices: [0, 1, 2] }),
      locked: flag(),
      ...(is14 && {
        levels: levels(),
        restriction: group({ enabled: flag(), type: text("move"), priority: number(0) }),
        hidden: flag(),
        ownership: ownership(),
      }),
    };
  }
}

/** Whether a point is in a region. Only upright rectangles and circles are modelled, with no holes. */
export function contains({ _source: { shapes, elevation } }: Source, point: Source): boolean {
  if (point.elevation < (elevation.bottom ?? -Infinity) || point.elevation > (elevation.top ?? Infinity)) return false;
  return shapes.some(({ type, x, y, width, height, radius, rotation, hole }: Source) => {
    const [across, down] = [point.x - x, point.y - y];
    if (hole || rotation || !["circle", "rectangle"].includes(type)) notModelled("Being inside this shape");
    return type === "circle"
      ? Math.hypot(across, down) <= radius
      : across >= 0 && across < width && down >= 0 && down < height;
  });
}

/** From the schema in `client/documents/region-behavior.d.mts` of the types. */
export class RegionBehavior extends ClientDocument {
  static override get metadata() {
    return metadata("RegionBehavior");
  }

  static override defineSchema() {
    return { ...common("RegionBehavior"), name: text(), ...typed("RegionBehavior"), disabled: flag(), ...stats() };
  }
}

/** Types: client/data/region-behaviors/base.d.mts. A region's events are not modelled. */
export class RegionBehaviorType extends TypeDataModel {}
