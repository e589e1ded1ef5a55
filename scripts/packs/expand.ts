import { createHash } from "node:crypto";
import * as v from "valibot";
import { readManifest, type Manifest } from "../manifest.ts";
import { entriesSchema, overlay, readPackFiles, type Entries, type Entry } from "./entries.ts";
import { FOLDER, packKind, type Kind } from "./kinds.ts";

export interface Source {
  _id: string;
  name: string;
  [field: string]: unknown;
}

export type Pack = Manifest["packs"][number] & { documents: Source[]; folders: Source[] };

interface Library {
  manifest: Manifest;
  /** Every top-level entry, by its address: `equipment/longsword`. */
  entries: Map<string, Entry>;
}

const shortForms = v.looseObject({
  from: v.optional(v.string()),
  icon: v.optional(v.string()),
  inside: v.optional(v.string()),
});

/** Links and worlds store this id, so the address of a released entry must not change. */
function documentId(address: string): string {
  return createHash("sha256").update(address).digest("hex").slice(0, 16);
}

/** Turns the terse YAML of every pack in the manifest into complete document sources. */
export function expandPacks(root: string): Pack[] {
  const manifest = readManifest(root);
  const packs = manifest.packs.map((pack) => {
    const folders: Entries = {};
    const entries: Entries = {};
    for (const { folder, game, entries: written } of readPackFiles(root, pack.name)) {
      if (folder) folders[folder] = { name: folder, type: pack.type, flags: game ? { [manifest.id]: { game } } : {} };
      const id = folder ? documentId(`${pack.name}#folders/${folder}`) : null;
      for (const [slug, entry] of Object.entries(written)) entries[slug] = { ...entry, folder: id };
    }
    return { pack, folders, entries };
  });
  const addressed = packs.flatMap(({ pack, entries }) =>
    Object.entries(entries).map(([slug, entry]) => [`${pack.name}/${slug}`, entry] as const),
  );
  const library = { manifest, entries: new Map(addressed) };
  return packs.map(({ pack, folders, entries }) => ({
    ...pack,
    documents: expandAll(library, packKind(pack.type), pack.name, entries),
    folders: expandAll(library, FOLDER, `${pack.name}#folders`, folders),
  }));
}

function expandAll(library: Library, kind: Kind, parent: string, entries: Entries): Source[] {
  return Object.entries(entries).map(([slug, written], index) => {
    const address = `${parent}/${slug}`;
    const { from, icon, inside, ...entry } = read(address, shortForms, inherit(library, address, written));
    if (icon) entry.img = `systems/${library.manifest.id}/icons/${icon}.svg`;
    if (inside && !entries[inside]) throw new Error(`${address}: there is no ${inside} beside it to be inside.`);

    const source = [
      { _id: documentId(address), flags: {}, _stats: stats(library.manifest, from) },
      kind.defaults(from?.split("/")[1] ?? slug, entry),
      kind.collection === "pages" ? { sort: (index + 1) * 100_000 } : {},
      inside ? { system: { container: documentId(`${parent}/${inside}`) } } : {},
      entry,
    ].reduce(overlay);
    for (const child of kind.children) {
      const path = `${address}/${child.collection}`;
      const children = read(path, entriesSchema, source[child.collection] ?? {});
      source[child.collection] = expandAll(library, child, path, children);
    }
    return read(address, v.looseObject({ _id: v.string(), name: v.string() }), source);
  });
}

/** Lays an entry over the one that its `from` names. */
function inherit(library: Library, address: string, entry: Entry, seen: string[] = []): Entry {
  const { from } = read(address, shortForms, entry);
  if (!from) return entry;
  const base = library.entries.get(from);
  if (!base) throw new Error(`${address}: there is no entry ${from}.`);
  if (seen.includes(from)) throw new Error(`${address}: ${from} is a copy of itself.`);
  return overlay({ ...inherit(library, address, base, [...seen, from]), folder: null }, entry);
}

function stats({ id, version, compatibility, packs }: Manifest, from: string | undefined): Entry {
  const pack = packs.find(({ name }) => from?.startsWith(`${name}/`));
  return {
    // A stamp from a newer core than the running one makes Foundry's migration fail.
    coreVersion: compatibility.minimum,
    systemId: id,
    systemVersion: version,
    createdTime: null,
    modifiedTime: null,
    lastModifiedBy: null,
    compendiumSource: from && pack ? `Compendium.${id}.${pack.name}.${pack.type}.${documentId(from)}` : null,
    duplicateSource: null,
    exportSource: null,
  };
}

function read<Schema extends v.GenericSchema>(address: string, schema: Schema, data: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data);
  if (!result.success) throw new Error(`${address}: ${v.summarize(result.issues)}`);
  return result.output;
}
