import type { Source } from "../protocol.ts";
import { session } from "../session.ts";
import { expandObject, getProperty, mergeObject } from "../utils/helpers.ts";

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
    const text = getProperty(this.translations, key);
    return typeof text === "string" ? text : key;
  }

  format(key: string, data: Source = {}): string {
    return this.localize(key).replace(/{([^}]+)}/g, (_, name) => String(data[name]));
  }
}

export async function loadLanguage(i18n: Localization, readText: (path: string) => Promise<string>): Promise<void> {
  const { id, languages = [] } = session.manifest;
  for (const { path } of languages.filter(({ lang }: Source) => lang === i18n.lang)) {
    mergeObject(i18n.translations, expandObject(JSON.parse(await readText(`systems/${id}/${path}`))));
  }
}
