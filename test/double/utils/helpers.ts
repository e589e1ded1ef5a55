import { deepClone, isPlain } from "../changes.ts";
import type { Source } from "../protocol.ts";
import { deprecated, notModelled } from "../strict.ts";
import { session } from "../session.ts";

export { deepClone };

const FORBIDDEN_KEYS = new Set(["__proto__", "constructor", "prototype"]);

const isObject = (value: unknown): value is Source => typeof value === "object" && value !== null;

export function getProperty(object: any, key: string): any {
  if (!key || !isObject(object)) return undefined;
  if (key in object) return object[key];
  return key.split(".").reduce((at, part) => (isObject(at) && part in at ? at[part] : undefined), object);
}

export function setProperty(object: any, key: string, value: unknown): boolean {
  const parts = key.split(".");
  if (!key || parts.some((part) => FORBIDDEN_KEYS.has(part))) return false;
  const last = parts.pop()!;
  const holder = parts.reduce((at, part) => (part in at ? at[part] : (at[part] = {})), object);
  if (last in holder && holder[last] === value) return false;
  holder[last] = value;
  return true;
}

export function expandObject(value: any): any {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded: Source = {};
  for (const key of Object.keys(value)) {
    // Nearly every key is plain, and splitting them all took a tenth of the tests' time.
    if (key && !key.includes(".") && !FORBIDDEN_KEYS.has(key)) expanded[key] = expandObject(value[key]);
    else setProperty(expanded, key, expandObject(value[key]));
  }
  return expanded;
}

export function flattenObject(object: Source): Source {
  const flat: Source = {};
  for (const [key, value] of Object.entries(object)) {
    if (!isPlain(value) || isEmpty(value)) flat[key] = value;
    else for (const [path, inner] of Object.entries(flattenObject(value))) flat[`${key}.${path}`] = inner;
  }
  return flat;
}

export function mergeObject(original: Source, other: Source = {}, options: Source = {}): Source {
  const { insertKeys = true, insertValues = true, overwrite = true, recursive = true, inplace = true } = options;
  if ("performDeletions" in options) deprecated(session.generation, "The mergeObject option performDeletions");
  if (options.enforceTypes || options.applyOperators) notModelled("This option of mergeObject");
  const merge = (target: Source, changes: Source, insert: boolean) => {
    for (const [key, value] of Object.entries(changes)) {
      if (options.performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
      else if (!Object.hasOwn(target, key)) {
        if (insert) target[key] = isPlain(value) ? merge({}, value, true) : value;
      } else if (recursive && isPlain(value) && isPlain(target[key])) merge(target[key], value, insertValues);
      else if (overwrite || target[key] === undefined) target[key] = value;
    }
    return target;
  };
  return merge(inplace ? original : deepClone(original), expandObject(other), insertKeys);
}

export function isEmpty(value: unknown): boolean {
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  if (Array.isArray(value) || isPlain(value)) return Object.keys(value).length === 0;
  return value === undefined || value === null;
}

const ID_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

export function randomID(length = 16): string {
  return Array.from({ length }, () => ID_CHARACTERS[Math.floor(Math.random() * ID_CHARACTERS.length)]).join("");
}

const ENTITIES: Source = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export function escapeHTML(value: unknown): string {
  return String(value).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

export function debounce(callback: (...args: any[]) => void, delay: number) {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (...args: any[]) => {
    clearTimeout(timer);
    timer = setTimeout(() => session.isPageGone || callback(...args), delay);
  };
}

export function saveDataToFile(data: string, type: string, filename: string): void {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}
