import * as fields from "../data/fields.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, defineReference, filed, findFolder, flag, group, name, number, stats, typed } from "./schema.ts";

export class JournalEntry extends ClientDocument {
  static override get metadata() {
    return metadata("JournalEntry");
  }

  static override defineSchema() {
    return { ...common("JournalEntry"), ...filed() };
  }
}

defineReference(JournalEntry, "folder", findFolder);

export class JournalEntryPage extends ClientDocument {
  static override get metadata() {
    return metadata("JournalEntryPage");
  }

  static override defineSchema() {
    return {
      ...common("JournalEntryPage"),
      ...typed("JournalEntryPage", "text"),
      ...stats(),
      name: name(),
      title: group({ show: flag(true), level: number(1) }),
      text: group({ content: new fields.HTMLField(), format: number(1) }),
      sort: number(0),
    };
  }
}
