// From the schema in `client/documents/measured-template.d.mts` of the types for 13. Foundry 14 has regions in its place.
import * as fields from "../data/fields.ts";
import { globals } from "../session.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, defineReference, flag, number, reference, text } from "./schema.ts";

export class MeasuredTemplateDocument extends ClientDocument {
  static override get metadata() {
    return metadata("MeasuredTemplate");
  }

  static override defineSchema() {
    return {
      ...common("MeasuredTemplate"),
      author: reference({ initial: () => globals.game.userId }),
      t: new fields.StringField({ required: true, choices: ["circle", "cone", "rect", "ray"], initial: "circle" }),
      x: number(0, { integer: true }),
      y: number(0, { integer: true }),
      elevation: number(0),
      // These are in the scene's units and in degrees.
      distance: number(0, { min: 0 }),
      width: number(0, { min: 0 }),
      direction: number(0),
      angle: number(0),
      fillColor: text("#ffffff"),
      hidden: flag(),
    };
  }
}

defineReference(MeasuredTemplateDocument, "author", (userId) => globals.game.users.get(userId));
