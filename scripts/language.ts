import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./files.ts";

export interface Strings {
  [key: string]: string | Strings;
}

export function readLanguage(): Strings {
  return JSON.parse(readFileSync(join(ROOT, "lang/en.json"), "utf8")) as Strings;
}
