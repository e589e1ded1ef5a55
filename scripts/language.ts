import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { listFiles, ROOT } from "./files.ts";

export interface Strings {
  [key: string]: string | Strings;
}

/** The English strings: every JSON file of the folder, merged. Dotted keys are nested, as Foundry nests them. */
export function readLanguage(folder = join(ROOT, "lang")): Strings {
  const strings: Strings = {};
  for (const file of listFiles(folder).filter((name) => name.endsWith(".json"))) {
    try {
      // JSON is YAML, and this parser refuses a repeated key where JSON.parse keeps the last.
      merge(strings, parse(readFileSync(join(folder, file), "utf8"), { schema: "json" }) as Strings, "");
    } catch (cause) {
      throw new Error(`lang/${file}: ${(cause as Error).message}`, { cause });
    }
  }
  return strings;
}

function merge(target: Strings, source: Strings, prefix: string): void {
  for (const [path, text] of Object.entries(source)) {
    const [key = "", ...rest] = path.split(".");
    const value = rest.length > 0 ? { [rest.join(".")]: text } : text;
    const known = Object.hasOwn(target, key) ? target[key] : undefined;
    if (typeof known === "string" || (known && typeof value === "string")) {
      throw new Error(`${prefix}${key} is defined twice.`);
    }
    if (typeof value === "string") target[key] = value;
    else merge((target[key] = known ?? {}), value, `${prefix}${key}.`);
  }
}
