import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { listFiles } from "./files.ts";

/** A folder may import only those before it. Oxlint checks the order of the layers themselves. */
export const FOLDER_ORDER: Readonly<Record<string, readonly string[]>> = {
  rules: [
    "text",
    "tests",
    "combat",
    "inventory",
    "map",
    "creature",
    "games",
    "abilities",
    "history",
    "cards",
    "actions",
    "forecast",
    "advancement",
    "npcs",
    "house-rules",
    "table",
    "stat-block",
    "item-table",
    "finder",
    "book",
  ],
  play: ["base", "changes", "commands", "cards", "inventory", "character", "undo", "combat", "actions", "group"],
};

/** An import of types alone is left out, because it is gone when the code runs. */
const IMPORT = /^(?:import|export) (?!type )[^;]*?from "(\.[^"]+)"/gm;

/** A message for each import under `source` that goes against the order, and for each folder that has no place in it. */
export function orderFaults(source: string): string[] {
  return Object.entries(FOLDER_ORDER).flatMap(([layer, order]) =>
    listFiles(join(source, layer)).flatMap((file) => {
      const [folder, ...rest] = file.split("/");
      if (rest.length === 0) return [];
      const rank = order.indexOf(String(folder));
      if (rank < 0) return `${layer}/${file}: give its folder a place in scripts/folder-order.ts.`;
      return [...readFileSync(join(source, layer, file), "utf8").matchAll(IMPORT)].flatMap(([, path]) => {
        const other = String(posix.join(posix.dirname(file), String(path)).split("/")[0]);
        return order.indexOf(other) > rank
          ? `${layer}/${file}: ${folder} comes before ${other}, and may not import it.`
          : [];
      });
    }),
  );
}
