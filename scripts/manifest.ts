import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./files.ts";

export interface Manifest {
  id: string;
  version: string;
  compatibility: { minimum: string };
  packs: { name: string; path: string; type: string }[];
  url?: string;
  manifest?: string;
  download?: string;
}

export function readManifest(folder = ROOT): Manifest {
  return JSON.parse(readFileSync(join(folder, "system.json"), "utf8")) as Manifest;
}

/** The manifest of a GitHub release. `manifest` follows the latest release, which is how Foundry finds an update. */
export function releaseManifest(manifest: Manifest, tag: string, repository: string): Manifest {
  const version = /^v?(\d+\.\d+\.\d+)$/.exec(tag)?.[1];
  if (!version) throw new Error(`The tag "${tag}" is not a version such as v1.2.3.`);
  if (!/^[\w-]+\/[\w.-]+$/.test(repository)) throw new Error(`The repository "${repository}" is not owner/name.`);
  const url = `https://github.com/${repository}`;
  return {
    ...manifest,
    version,
    url,
    manifest: `${url}/releases/latest/download/system.json`,
    download: `${url}/releases/download/${tag}/${manifest.id}.zip`,
  };
}
