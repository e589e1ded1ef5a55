import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { parse } from "yaml";
import { listFiles } from "../files.ts";

/** A document as it is written in YAML: Foundry's own fields, a few short forms, and children keyed by slug. */
export type Entry = Record<string, unknown>;

export type Entries = Record<string, Entry>;

export interface PackFile {
  folder?: string;
  /** The game that the folder is for, which puts it first in a world of that game. */
  game?: string;
  entries: Entries;
}

const entry = v.record(v.string(), v.unknown());
const slug = v.pipe(v.string(), v.regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, "A slug is lower-case words joined by hyphens"));

export const entriesSchema = v.pipe(
  v.custom<Entry>(isEntry, "Write documents keyed by slug, not as a list"),
  v.record(slug, entry),
);

const fileSchema = v.strictObject({
  folder: v.optional(v.string()),
  game: v.optional(v.string()),
  defaults: v.optional(entry, {}),
  entries: entriesSchema,
});

export function readPackFiles(root: string, pack: string): PackFile[] {
  const directory = join(root, "packs", pack);
  const files = listFiles(directory).filter((file) => /\.ya?ml$/.test(file));
  if (files.length === 0) throw new Error(`packs/${pack} has no YAML files.`);
  const slugs = new Set<string>();
  return files.map((file) => {
    try {
      const result = v.safeParse(fileSchema, parse(readFileSync(join(directory, file), "utf8")));
      if (!result.success) throw new Error(v.summarize(result.issues));
      const { folder, game, defaults, entries } = result.output;
      for (const [key, value] of Object.entries(entries)) {
        if (slugs.has(key)) throw new Error(`${key} is defined twice.`);
        slugs.add(key);
        entries[key] = overlay(defaults, value);
      }
      return { folder, game, entries };
    } catch (cause) {
      throw new Error(`packs/${pack}/${file}: ${(cause as Error).message}`, { cause });
    }
  });
}

/** A deep merge in which the later value wins and an array is replaced whole. */
export function overlay(base: Entry, changes: Entry): Entry {
  const merged = structuredClone(base);
  for (const [key, value] of Object.entries(changes)) {
    const old = merged[key];
    merged[key] = isEntry(old) && isEntry(value) ? overlay(old, value) : structuredClone(value);
  }
  return merged;
}

function isEntry(value: unknown): value is Entry {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
