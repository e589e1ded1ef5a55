import { SYSTEM_ID } from "../../settings.ts";

export type Part = foundry.applications.api.HandlebarsApplicationMixin.HandlebarsTemplatePart;

export function templatePath(name: string): string {
  return `systems/${SYSTEM_ID}/templates/${name}.hbs`;
}

/** A window part, by its template's path under `templates/` and those of the partials that it uses. */
export function part(name: string, ...partials: string[]): Part {
  return { template: templatePath(name), templates: partials.map(templatePath) };
}
