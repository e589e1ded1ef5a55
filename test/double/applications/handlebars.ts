import Handlebars from "handlebars/dist/handlebars.js";
import { kept } from "../kept.ts";
import { profile } from "./profile.ts";

export { Handlebars };

export const RUNTIME_OPTIONS = { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true };

const loading = new Map<string, Promise<unknown>>();

/** Loading a template also registers it as a partial, under its path unless an id is given. */
export async function getTemplate(path: string, id = path) {
  if (!loading.has(id)) loading.set(id, register(path, id));
  await loading.get(id);
  return Handlebars.partials[id];
}

async function register(path: string, id: string) {
  const text = await profile.readText(path);
  const compile = () => Handlebars.compile(text, { preventIndent: true });
  Handlebars.registerPartial(id, kept(`template ${text}`, compile));
}

export function loadTemplates(paths: string[] | Record<string, string>) {
  if (Array.isArray(paths)) return Promise.all(paths.map((path) => getTemplate(path)));
  return Promise.all(Object.entries(paths).map(([id, path]) => getTemplate(path, id)));
}

export async function renderTemplate(path: string, data = {}): Promise<string> {
  return (await getTemplate(path))(data, RUNTIME_OPTIONS);
}
