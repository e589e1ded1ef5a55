import type { Source } from "../protocol.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, defineReference, filed, findFolder, image, typed } from "./schema.ts";

export class Item extends ClientDocument {
  static DEFAULT_ICON = "icons/svg/item-bag.svg";

  static override get metadata() {
    return metadata("Item");
  }

  static override defineSchema() {
    const img = image((source: Source) => this.implementation.getDefaultArtwork(source).img);
    return { ...common("Item"), ...filed(), ...typed("Item"), img };
  }

  static getDefaultArtwork(_source: Source): Source {
    return { img: this.DEFAULT_ICON };
  }

  get actor(): any {
    return this.parent;
  }
}

defineReference(Item, "folder", findFolder);
