import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { isBuilt } from "./build/system.ts";
import { listFiles, writeFile, writeJson } from "./files.ts";
import { readManifest, releaseManifest } from "./manifest.ts";

/** Stamps a build's manifest with the version and addresses of a GitHub release. */
export function stampRelease(dist: string, tag: string, repository: string): void {
  writeJson(join(dist, "system.json"), releaseManifest(readManifest(dist), tag, repository));
}

/** Zips a build, with the manifest at the top of the archive. */
export function writeZip(dist: string, zip: string): void {
  if (!isBuilt(dist)) throw new Error(`${dist} holds no build. Run "npm run build" first.`);
  writeFile(zip, zipSync(Object.fromEntries(listFiles(dist).map((file) => [file, readFileSync(join(dist, file))]))));
}
