import { kept } from "../kept.ts";
import type { Source } from "../protocol.ts";
import { session } from "../session.ts";
import { expandObject, getProperty } from "../utils/helpers.ts";

export class Localization {
  readonly lang = "en";
  /** Empty until `i18nInit`, and never with Foundry's own strings. */
  readonly translations: Source = {};

  has(key: string): boolean {
    return typeof getProperty(this.translations, key) === "string";
  }

  /** Only Foundry 14 fills in the data. */
  localize(key: string, data?: Source): string {
    if (data && session.generation >= 14) return this.format(key, data);
    if (this.has(key)) return getProperty(this.translations, key);
    complain(this, key, "is not in the language file");
    return key;
  }

  format(key: string, data: Source = {}): string {
    return this.localize(key).replace(/{([^}]+)}/g, (blank, name) => {
      if (data[name] === undefined) complain(this, key, `was given nothing for ${blank}`);
      return String(data[name]);
    });
  }
}

/** Foundry would show the key or "undefined" without a word. Here that fails the test. */
function complain({ translations }: Localization, key: string, fault: string): void {
  if (/^(REALMSPIRE|TYPES)\./.test(key) && "REALMSPIRE" in translations) session.onError(new Error(`${key} ${fault}.`));
}

export async function loadLanguage(i18n: Localization, readText: (path: string) => Promise<string>): Promise<void> {
  const { id, languages = [] } = session.manifest;
  for (const { path } of languages.filter(({ lang }: Source) => lang === i18n.lang)) {
    const text = await readText(`systems/${id}/${path}`);
    const expanded = kept("languages", () => new Map<string, string>());
    if (!expanded.has(text)) expanded.set(text, JSON.stringify(expandObject(JSON.parse(text))));
    Object.assign(i18n.translations, JSON.parse(expanded.get(text)!));
  }
}

/** Foundry labels the fields of each subtype's model (the types, at `DataModel.LOCALIZATION_PREFIXES`). */
export function localizeModels(i18n: Localization, config: Source): void {
  const label = (schema: Source, path: string): void => {
    for (const [name, field] of Object.entries<Source>(schema.fields ?? {})) {
      if (i18n.has(`${path}.${name}.label`)) field.label = i18n.localize(`${path}.${name}.label`);
      label(field, `${path}.${name}`);
    }
  };
  for (const model of Object.values(config).flatMap((each) =>
    "dataModels" in Object(each) ? Object.values<Source>(each.dataModels) : [],
  )) {
    for (const prefix of model.LOCALIZATION_PREFIXES) label(model.schema, `${prefix}.FIELDS`);
  }
}
