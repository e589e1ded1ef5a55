import { existsSync, lstatSync, mkdirSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";

/** Where the system belongs, given Foundry's user data folder, its Data folder or Data/systems. */
export function findSystemPath(folder: string): string {
  if (!isFolder(folder)) throw new Error(`${folder} is not a folder.`);
  const data = [join(folder, "Data"), folder, ...(isNamed(folder, "systems") ? [dirname(folder)] : [])].find(
    (candidate) => isNamed(candidate, "data") && isFolder(candidate),
  );
  if (!data) {
    throw new Error(
      `${folder} is not Foundry's user data folder, its Data folder or Data/systems. ` +
        `Foundry shows the folder as "User Data Path" in its configuration.`,
    );
  }
  return join(data, "systems", "realmspire");
}

/** Links `path` to the build. Anything already there, other than this very link, is left alone. */
export function linkSystem(dist: string, path: string): "linked" | "unchanged" {
  const existing = lstatSync(path, { throwIfNoEntry: false });
  if (existing?.isSymbolicLink()) {
    const target = resolve(dirname(path), readlinkSync(path));
    if (relative(target, dist) === "") return "unchanged";
    throw new Error(`${path} is already a link to ${target}. Remove that link, then try again.`);
  }
  if (existing) throw new Error(`${path} already exists. Uninstall or move that copy, then try again.`);
  mkdirSync(dirname(path), { recursive: true });
  // On Windows a junction needs no administrator rights. Other platforms ignore the type.
  symlinkSync(dist, path, "junction");
  return "linked";
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function isNamed(path: string, name: string): boolean {
  return basename(path).toLowerCase() === name;
}
