import * as fields from "../data/fields.ts";
import { WORLD_COLLECTIONS } from "../protocol.ts";
import { globals } from "../session.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, defineReference, findFolder, name, number, reference, stats, text } from "./schema.ts";

export class Folder extends ClientDocument {
  static override get metadata() {
    return metadata("Folder");
  }

  static override defineSchema() {
    const type = new fields.StringField({ required: true, choices: WORLD_COLLECTIONS });
    const color = new fields.StringField({ required: true, nullable: true, blank: false });
    const order = { folder: reference(), sort: number(0), sorting: text("a") };
    return { ...common("Folder"), ...stats(), ...order, name: name(), type, color };
  }

  /** In a pack these are index entries. */
  get contents(): any[] {
    if (this.pack) return this.compendium.index.filter((entry: any) => entry.folder === this.id);
    return globals.game.collections.get(this.type).filter((document: any) => document._source.folder === this.id);
  }
}

defineReference(Folder, "folder", findFolder);
