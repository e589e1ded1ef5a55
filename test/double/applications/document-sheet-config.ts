import { DocumentSheetV2 } from "./document-sheet.ts";

export class DocumentSheetConfig {
  static registerSheet({ documentName }, scope: string, cls, options: any = {}) {
    if (!(cls.prototype instanceof DocumentSheetV2)) throw new Error(`${cls.name} is not a DocumentSheetV2.`);
    const { label, makeDefault = false, canBeDefault = true, canConfigure = true } = options;
    const id = `${scope}.${cls.name}`;
    const registry = CONFIG[documentName].sheetClasses;
    for (const type of options.types ?? Object.keys(registry)) {
      const sheets = (registry[type] ??= {});
      if (makeDefault) for (const sheet of Object.values<any>(sheets)) sheet.default = false;
      const name = typeof label === "function" ? label() : (label ?? id);
      sheets[id] = { id, cls, label: name, default: makeDefault, canBeDefault, canConfigure };
    }
  }
}
