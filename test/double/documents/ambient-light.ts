// From the schemas in `client/documents/ambient-light.d.mts` and of `LightData` in `common/data/data.d.mts` of the types.
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, flag, group, number } from "./schema.ts";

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
      config: group({ bright: number(0, { min: 0 }), dim: number(0, { min: 0 }), negative: flag() }),
      hidden: flag(),
    };
  }
}
