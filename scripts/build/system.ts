import { cpSync, existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT, withScratchFolder } from "../files.ts";
import { writeDatabase } from "../packs/database.ts";
import { expandPacks } from "../packs/expand.ts";
import { writeBundle } from "./bundle.ts";
import { writeIcons } from "./icons.ts";

const COPIES = {
  "system.json": "system.json",
  templates: "templates",
  lang: "lang",
  LICENSE: "LICENSE",
  "docs/credits.md": "CREDITS.md",
  "node_modules/@fontsource/alegreya/LICENSE": "licenses/alegreya.txt",
  "node_modules/@fontsource-variable/inter/LICENSE": "licenses/inter.txt",
};

const LEVELDB_LEFTOVER = /[\\/](LOCK|LOG|LOG\.old)$/;

export function isBuilt(dist: string): boolean {
  return existsSync(join(dist, "realmspire.js")) && existsSync(join(dist, "system.json"));
}

/** Replaces `dist` with the installable system. A build that fails leaves the last one as it was. */
export async function buildSystem(dist: string, root = ROOT): Promise<void> {
  if (dist !== join(root, "dist") && existsSync(dist) && readdirSync(dist).length > 0 && !isBuilt(dist)) {
    throw new Error(`${dist} holds something other than a build. Choose a new or empty folder.`);
  }
  await withScratchFolder(async (stage) => {
    const packs = expandPacks(root);
    writeIcons(root, packs, stage);
    for (const [from, to] of Object.entries(COPIES)) cpSync(join(root, from), join(stage, to), { recursive: true });
    await writeBundle(root, stage);
    await Promise.all(packs.map((pack) => writeDatabase(pack, join(stage, pack.path))));

    rmSync(dist, { recursive: true, force: true });
    mkdirSync(dist, { recursive: true });
    cpSync(stage, dist, { recursive: true, filter: (path) => !LEVELDB_LEFTOVER.test(path) });
  });
}
