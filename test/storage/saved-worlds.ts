import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FOLDER = join(import.meta.dirname, "worlds");

const pathOf = (format, generation, folder) => join(folder, `format-${format}-foundry-${generation}.json`);

export function readWorld(format, generation, folder = FOLDER) {
  return JSON.parse(readFileSync(pathOf(format, generation, folder), "utf8"));
}

/** A saved world stands for those at real tables, which no later change reaches. So it is never written over. */
export function writeWorld(snapshot, format, generation, folder = FOLDER) {
  writeFileSync(pathOf(format, generation, folder), `${JSON.stringify(snapshot, null, 2)}\n`, { flag: "wx" });
}

/** The formats that stored data is in. A used-up item that a history keeps is migrated when an Undo brings it back. */
export function formatsIn(stored) {
  const text = JSON.stringify(stored, (key, value) => (key === "history" ? undefined : value));
  return [...new Set(text.match(/(?<=format":)\d+/g))].map(Number);
}
