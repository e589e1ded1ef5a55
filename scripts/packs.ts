import { join } from "node:path";
import { DIST, ROOT } from "./files.ts";
import { readManifest } from "./manifest.ts";
import { readDatabase } from "./packs/database.ts";
import { expandPacks, type Pack, type Source } from "./packs/expand.ts";

export type { Source };

/** Pack name to complete document sources, children inline, in the order of their ids. */
export type PackContents = Record<string, Source[]>;

export function readPackSources(root = ROOT): PackContents {
  return select(expandPacks(root), "documents");
}

export function readPackFolders(root = ROOT): PackContents {
  return select(expandPacks(root), "folders");
}

export async function readBuiltPacks(dist = DIST): Promise<PackContents> {
  return select(await readDatabases(dist), "documents");
}

export async function readBuiltFolders(dist = DIST): Promise<PackContents> {
  return select(await readDatabases(dist), "folders");
}

function readDatabases(dist: string): Promise<Pack[]> {
  const { packs } = readManifest(dist);
  return Promise.all(packs.map(async (pack) => ({ ...pack, ...(await readDatabase(join(dist, pack.path))) })));
}

function select(packs: Pack[], part: "documents" | "folders"): PackContents {
  return Object.fromEntries(packs.map((pack) => [pack.name, pack[part].toSorted((a, b) => (a._id < b._id ? -1 : 1))]));
}
