import { deepClone, isPlain, same } from "../changes.ts";
import type { Source } from "../protocol.ts";
import { deprecated, notModelled } from "../strict.ts";
import { session } from "../session.ts";

export { deepClone };

const isObject = (value: unknown): value is Source => typeof value === "object" && value !== null;

export function getProperty(object: any, key: string): any {
  if (!key || !isObject(object)) return undefined;
  if (key in object) return object[key];
  return key.split(".").reduce((at, part) => (isObject(at) && part in at ? at[part] : undefined), object);
}

export function hasProperty(object: any, key: string): boolean {
  if (!key || !isObject(object)) return false;
  const dot = key.lastIndexOf(".");
  const holder = key in object || dot < 0 ? undefined : getProperty(object, key.slice(0, dot));
  return key in object || (isObject(holder) && key.slice(dot + 1) in holder);
}

export function setProperty(object: any, key: string, value: unknown): boolean {
  const parts = key.split(".");
  if (!key || parts.some((part) => ["__proto__", "constructor", "prototype"].includes(part))) return false;
  const last = parts.pop()!;
  const holder = parts.reduce((at, part) => (part in at ? at[part] : (at[part] = {})), object);
  if (last in holder && holder[last] === value) return false;
  holder[last] = value;
  return true;
}

export function expandObject(value: any): any {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [key, inner] of Object.entries(value)) setProperty(expanded, key, expandObject(inner));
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

export function diffObject(original: Source, other: Source, { inner = false } = {}): Source {
  const diff: Source = {};
  for (const [key, value] of Object.entries(other)) {
    if ((inner && !(key in original)) || same(original[key], value)) continue;
    if (!isPlain(value) || !isPlain(original[key])) diff[key] = value;
    else {
      const nested = diffObject(original[key], value, { inner });
      if (!isEmpty(nested)) diff[key] = nested;
    }
  }
  return diff;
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
    timer = setTimeout(() => callback(...args), delay);
  };
}

export function isNewerVersion(candidate: string | number, other: string | number): boolean {
  return String(candidate).localeCompare(String(other), "en", { numeric: true }) > 0;
}

const SORT_DENSITY = 100_000;

/** The siblings must not include the source. With no target, "before" means last. */
export function performIntegerSort(source: Source, options: Source = {}) {
  const { target = null, siblings = [], sortKey = "sort" } = options;
  const sortBefore = options.sortBefore ?? (source[sortKey] || 0) > (target?.[sortKey] || 0);
  const sorted: Source[] = siblings.toSorted((a: Source, b: Source) => a[sortKey] - b[sortKey]);
  const at = target ? sorted.indexOf(target) + (sortBefore ? 0 : 1) : sortBefore ? sorted.length : 1;
  const [low, high] = [sorted[at - 1]?.[sortKey], sorted[at]?.[sortKey]];
  const place = (entry: Source, sort: number) => ({ target: entry, update: { [sortKey]: sort } });
  if (high === undefined) return [place(source, (low ?? 0) + SORT_DENSITY)];
  if (low === undefined) return [place(source, high - SORT_DENSITY)];
  if (high - low > 1) return [place(source, Math.round((low + high) / 2))];
  return sorted.toSpliced(at, 0, source).map((entry, index) => place(entry, (index + 1) * SORT_DENSITY));
}

export function saveDataToFile(data: string, type: string, filename: string): void {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}
