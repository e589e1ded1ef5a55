// From the schema in `client/documents/wall.d.mts` of the types for 13 and 14.
// The API page for `WallThresholdData` gives a threshold in grid units.
import * as fields from "../data/fields.ts";
import { session } from "../session.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, levels, number } from "./schema.ts";

export class WallDocument extends ClientDocument {
  static override get metadata() {
    return metadata("Wall");
  }

  static override defineSchema() {
    const sense = () => number(20, { choices: [0, 10, 20, 30, 40] });
    const oneOfThree = () => number(0, { choices: [0, 1, 2] });
    const length = () => new fields.NumberField({ required: true, nullable: true, initial: null, positive: true });
    return {
      ...common("Wall"),
      c: new fields.ArrayField(number(0, { integer: true }), { validate: (ends: number[]) => ends.length === 4 }),
      light: sense(),
      sight: sense(),
      sound: sense(),
      move: number(20, { choices: [0, 20] }),
      dir: oneOfThree(),
      door: oneOfThree(),
      ds: oneOfThree(),
      threshold: new fields.SchemaField({
        light: length(),
        sight: length(),
        sound: length(),
        attenuation: new fields.BooleanField(),
      }),
      ...(session.generation >= 14 && { levels: levels() }),
    };
  }
}
