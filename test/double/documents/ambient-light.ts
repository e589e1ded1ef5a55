// From `client/documents/ambient-light.d.mts` and `LightData` in `common/data/data.d.mts` of the types for 13 and 14.
import { session } from "../session.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, flag, group, levels, number } from "./schema.ts";

export class AmbientLightDocument extends ClientDocument {
  static override get metadata() {
    return metadata("AmbientLight");
  }

  static override defineSchema() {
    return {
      ...common("AmbientLight"),
      x: number(0, { integer: true }),
      y: number(0, { integer: true }),
      elevation: number(0),
      ...(session.generation >= 14 && { levels: levels() }),
      config: group({ bright: number(0, { min: 0 }), dim: number(0, { min: 0 }), negative: flag() }),
      hidden: flag(),
    };
  }
}
